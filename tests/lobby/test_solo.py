"""Games against the computer, and a member's library of games and settings."""

from dataclasses import replace
from datetime import datetime

import pytest

from ddd_tui.bus.commands import EnterRoll, Play, Undo
from ddd_tui.bus.requests import FetchRecord
from ddd_tui.bus.room_view import ClosedView, FinishedView, PlayingView
from ddd_tui.bus.saves import Saved
from ddd_tui.bus.updates import Happened
from ddd_tui.config.settings import Settings
from ddd_tui.engine import Player, read_step
from ddd_tui.lobby.handlers.entering import SOLO_GAMES_KEPT
from tests.support.games import short_record
from tests.support.lobby import asking, first, play, refused, short_config, stage, until


async def test_a_solo_game_waits_in_storage_and_keeps_its_seed_to_itself(lobby):
    anna = await lobby.member("anna")
    room = await anna.open(short_config(length=12))
    assert room.view.update.happened is Happened.BEGAN
    before = await play(room, lambda view: view.position.roll and view.asks(frozenset({0})))
    assert room.view.seconds_left is None
    room.leave()
    saved = (await anna.unfinished()).latest
    assert (lobby.rooms_open, saved.record.seed) == (0, None)
    assert (await anna.games()).games[0].header.seed is None
    with refused("no_record"):
        await lobby.transport.request(FetchRecord(saved.key))
    with refused("game_gone"):
        await (await lobby.member("eve")).resume(saved)
    assert (await anna.resume(saved)).view.update.view == before.view


async def test_each_finished_game_is_in_the_history_with_its_seat_and_seed(lobby):
    anna = await lobby.member("anna")
    room = await anna.open(short_config())
    await play(room)
    assert not room.view.stage.waits_for_others
    await room.rematch()
    await stage(room, PlayingView)
    await play(room)
    games = [await anna.game(each.key) for each in (await anna.games()).games]
    assert [(game.seat, bool(game.record.seed)) for game in games] == [(0, True)] * 2
    assert games[0].key == room.view.stage.result.record_id


async def test_the_player_has_aids_and_a_watcher_has_none(lobby):
    room = await (await lobby.member("anna")).open(short_config(length=12))
    watcher = await (await lobby.guest("bob")).join(room.view.code)
    assert [(await asking(each)).view.aids for each in (room, watcher)] == [True, False]
    await room.leave()
    assert (await stage(watcher, ClosedView)).reason.key == "room.player_left"


async def test_a_second_connection_takes_over_a_solo_game_by_its_code(lobby):
    here, there = await lobby.members("anna", "anna")
    old = await here.open(short_config(length=12))
    new = await there.join(old.view.code)
    assert (await stage(old, ClosedView)).reason.key == "room.taken_over"
    await old.leave()
    assert (await play(new)).view.position.finished


async def test_trying_again_from_a_position_draws_a_new_seed_and_joins_no_match(lobby):
    record = short_record(8).with_extra("match", "to 3, score 2-0").with_extra("match-id", "theirs")
    room = await (await lobby.member("bob")).resume(Saved("", record, datetime.now()))
    view = (await asking(room)).view
    assert view.record.steps[: len(record.steps)] == record.steps
    assert (room.view.role.seats, view.players[0].name, bool(view.seal)) == ({0}, "bob", True)
    assert view.match.target == 1


@pytest.mark.parametrize(("humans", "real_dice"), [(0, False), (2, False), (1, True)])
async def test_any_game_of_home_can_be_opened(lobby, humans, real_dice):
    config = replace(short_config(humans=humans), real_dice=real_dice)
    view = (await (await lobby.member("anna")).open(config)).view
    assert (view.role, view.update.view.real_dice) == ((set(range(humans)), True, False), real_dice)


async def test_a_mistyped_last_roll_of_real_dice_can_be_taken_back(lobby):
    anna, record = await lobby.member("anna"), short_record(14).with_extra("dice", "real")
    room = await anna.resume(Saved("", record, datetime.now()))
    await room.send(Play(0, read_step("RP"), room.view.update.revision))
    update = (await until(room, lambda view: view.update.view.position.taken)).update
    await room.send(EnterRoll(read_step("P4 R1 ?"), update.revision))
    update = await play(room)
    assert isinstance(room.view.stage, FinishedView)
    await room.send(Undo(update.revision))
    await stage(room, PlayingView)
    assert [game.finished for game in (await anna.games()).games] == [False]
    assert len((await anna.unfinished()).games) == 1


async def test_a_game_with_typed_names_is_not_shown_to_others(lobby):
    config = replace(short_config(), players=(Player("human", "bob"), Player("random", "cleo")))
    anna = await lobby.member("anna")
    await anna.open(config)
    assert (await first(anna.lobby_views())).tables == ()


async def test_a_seat_for_an_outside_bot_starts_no_program(lobby, monkeypatch):
    monkeypatch.setattr("subprocess.Popen", pytest.fail)
    config = replace(short_config(), players=(Player("human"), Player("exec", "true")))
    assert (await play(await (await lobby.member("anna")).open(config))).view.position.finished


async def test_only_the_latest_unfinished_games_are_kept(lobby):
    anna = await lobby.member("anna")
    for _ in range(SOLO_GAMES_KEPT + 2):
        await (await anna.open(short_config(length=12))).leave()
    assert lobby.sql("SELECT count(*) FROM games") == [(SOLO_GAMES_KEPT,)]


@pytest.mark.parametrize("guest", [False, True])
async def test_a_member_keeps_their_settings_and_a_guest_does_not(lobby, guest):
    connect = lobby.guest if guest else lobby.member
    settings = Settings(bell=True, last_config=short_config(players=4))
    await (await connect("anna")).save_settings(settings, {"bell", "last_config"})
    assert (await connect("anna")).welcome.settings == (Settings() if guest else settings)


async def test_two_connections_change_different_settings(lobby):
    here, there = await lobby.members("anna", "anna")
    await here.save_settings(Settings(theme="light"), {"theme"})
    await there.save_settings(Settings(bell=True), {"bell"})
    assert (await lobby.member("anna")).welcome.settings == Settings(theme="light", bell=True)
