"""A server's `Lobby` and `Library`, as the screens of home use them."""

from dataclasses import replace
from datetime import datetime

import pytest

from ddd_tui.bus.commands import Rematch
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.protocols import Saved
from ddd_tui.engine import Player
from ddd_tui.table.member import GAMES_WAITING
from tests.support.games import short_record
from tests.support.hall import clubhouse, play, short_config
from tests.support.tables import settled


@pytest.fixture
async def club(tmp_path):
    async with clubhouse(tmp_path) as opened:
        yield opened


async def test_a_solo_game_waits_in_storage_and_keeps_its_seed_to_itself(club):
    anna = club.member("anna")
    link = await anna.open(short_config(length=12))
    before = await play(link, lambda view: bool(view.position.roll) and view.asks(link.seats))
    assert anna.visit.room.value.deadline is None
    link.close()
    saved = await club.library(anna).unfinished()
    assert (club.hall.rooms, saved.record.seed) == ({}, None)
    assert (club.games.published(saved.key), await club.library(anna).games()) == (None, [])
    with pytest.raises(ProblemError, match="game_gone"):
        await club.member("eve").resume(saved)
    assert (await settled(await anna.resume(saved))).view == before.view


async def test_each_finished_game_is_in_the_history_with_its_seat_and_seed(club):
    anna = club.member("anna")
    link = await anna.open(short_config())
    link.send(Rematch((await play(link)).revision))
    await play(link)
    games = await club.library(anna).games()
    assert [(game.seat, bool(game.record.seed)) for game in games] == [(0, True)] * 2
    assert games[0].key == anna.visit.room.value.result.record_id


async def test_the_player_has_aids_and_a_watcher_has_none(club):
    anna = club.member("anna")
    link = await anna.open(short_config(length=12))
    watcher = club.guest("bob").join(anna.visit.room.value.code)
    assert [(await settled(each)).view.aids for each in (link, watcher.link)] == [True, False]
    link.close()
    assert watcher.farewell.key == "room.player_left"


async def test_trying_again_from_a_position_draws_a_new_seed(club):
    record = short_record(8)
    link = await club.member("bob").resume(Saved("", record, datetime.now()))
    view = (await settled(link)).view
    assert view.record.steps[: len(record.steps)] == record.steps
    assert (link.seats, view.players[0].name, bool(view.seal)) == ({0}, "bob", True)


@pytest.mark.parametrize(("humans", "real_dice"), [(0, False), (2, False), (1, True)])
async def test_any_plan_of_home_can_be_opened(club, humans, real_dice):
    config = replace(short_config(humans=humans), real_dice=real_dice)
    link = await club.member("anna").open(config)
    view = (await settled(link)).view
    assert (link.seats, link.host, view.real_dice) == (set(range(humans)), True, real_dice)


async def test_a_game_with_typed_names_is_not_shown_to_others(club):
    config = replace(short_config(), players=(Player("human", "bob"), Player("random", "cleo")))
    anna = club.member("anna")
    await anna.open(config)
    assert (await anext(anna.overviews())).tables == ()


async def test_a_seat_for_an_outside_bot_starts_no_program(club, monkeypatch):
    monkeypatch.setattr("subprocess.Popen", pytest.fail)
    config = replace(short_config(), players=(Player("human"), Player("exec", "true")))
    assert (await play(await club.member("anna").open(config))).view.position.finished


async def test_only_the_latest_unfinished_games_are_kept(club):
    anna = club.member("anna")
    for _ in range(GAMES_WAITING + 2):
        link = await anna.open(short_config(length=12))
        await anext(link)
        link.close()
    assert len(club.games.unfinished(anna.id)) == GAMES_WAITING
