import asyncio
import hashlib

import pytest

from ddd_tui.bus.commands import Cover, MarkHelped, Play, Rematch, Undo
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.rooms import Doing, Remark, Terms
from ddd_tui.engine import read_record
from ddd_tui.engine.seating import SHAPES
from tests.support.hall import clubhouse, eventually, play, play_together, short_config
from tests.support.tables import refusal, settled


@pytest.fixture
async def club(tmp_path):
    async with clubhouse(tmp_path) as opened:
        yield opened


def refused(key):
    return pytest.raises(ProblemError, match=key)


def record_of(club, visit):
    return read_record(club.games.published(visit.room.value.result.record_id), check_seed=True)


@pytest.mark.parametrize(("players", "colours"), SHAPES)
async def test_bots_fill_the_empty_seats_of_any_seating(club, players, colours):
    config = short_config(players=players, colours=colours)
    visits = club.table(club.member("anna"), club.guest("bob"), config=config)
    view = (await play_together(visits)).view
    assert [player.name for player in view.players if player.human] == ["anna", "~bob"]
    assert view.position.finished


async def test_only_the_opener_starts_and_the_next_comer_inherits_that(club):
    anna = club.member("anna").host(short_config(players=3), Terms())
    bob = club.member("bob").join(anna.room.value.code.lower())
    bob.ready()
    assert bob.link is None
    anna.leave()
    assert bob.link.seats == {1}


async def test_the_hash_comes_first_and_then_words_are_mixed_into_the_rolls(club):
    anna = club.member("anna").host(short_config(), Terms())
    bob = club.guest("bob").join(anna.room.value.code)
    seal = bob.room.value.waiting.seal
    anna.add_word("paprika")
    bob.add_word("s\x1bó #1")
    anna.ready()
    assert bob.room.value.result is None
    await play_together([anna, bob])
    seed = record_of(club, bob).seed
    assert seed.words == ("paprika", "só #1")
    assert hashlib.sha256(seed.secret.encode()).hexdigest() == seal


async def test_a_rematch_keeps_the_table_together_with_a_new_hash_and_new_words(club):
    visits = anna, bob = club.table(club.member("anna"), club.member("bob"))
    first = await play_together(visits)
    assert await refusal(anna.link, Rematch(first.revision)) == "refused.not_here"
    anna.stay()
    seal = anna.room.value.waiting.seal
    anna.add_word("again")
    anna.ready()
    assert anna.link is None
    bob.stay()
    bob.ready()
    second = (await play_together(visits)).view
    assert first.view.seal != seal == second.seal
    assert record_of(club, anna).seed.words == ("again",)
    assert sum(second.match.wins) == 2
    assert second.position.seating == first.view.position.seating.rotated()


async def test_somebody_who_lingers_at_the_podium_does_not_hold_up_the_rematch(tmp_path):
    async with clubhouse(tmp_path, turn_seconds=0.2) as club:
        visits = anna, bob = club.table(club.member("anna"), club.member("bob"))
        await play_together(visits)
        anna.stay()
        anna.ready()
        view = (await settled(await eventually(lambda: anna.link))).view
        assert [player.name for player in view.players] == ["anna", "Heuristic"]
        assert bob.farewell.key == "room.went_on"


async def test_two_who_look_for_an_opponent_meet_and_are_rated_only_with_keys(club):
    for second, rated in ((club.member("bob"), True), (club.guest("cleo"), False)):
        visits = [club.member("anna").seek(), second.seek()]
        for visit in visits:
            visit.ready()
        assert [visit.link.seats for visit in visits] == [{0}, {1}]
        assert visits[0].room.value.rated is rated


async def test_a_bot_is_seated_if_nobody_comes(tmp_path):
    async with clubhouse(tmp_path, seek_seconds=0.01) as club:
        visit = club.member("anna").seek()
        view = (await settled(await eventually(lambda: visit.link))).view
        assert [player.kind for player in view.players] == ["human", "heuristic"]
        assert view.aids
        assert not visit.room.value.rated


async def test_the_lobby_lists_people_and_public_tables_as_they_change(club):
    anna, bob, cleo = map(club.member, ("anna", "bob", "cleo"))
    overviews = cleo.overviews()
    anna.host(short_config(), Terms())
    bob.host(short_config(), Terms(private=True))
    people, (table,) = await anext(overviews)
    assert [person.doing for person in people] == [Doing.WAITING, Doing.WAITING, Doing.HERE]
    assert (table.names, table.playing) == (("anna",), False)
    anna.close()
    people, tables = await anext(overviews)
    assert (len(people), tables) == (2, ())


async def test_a_shared_table_offers_no_aids_and_checks_every_seat(club):
    anna, bob = club.table(club.member("anna"), club.member("bob"))
    watcher = club.guest("cleo").join(anna.room.value.code)
    update = await settled(watcher.link)
    view, seat = update.view, update.view.position.mover
    other = (bob, anna)[seat].link
    move = Play(seat, view.choices[0].move, update.revision)
    assert not view.aids
    assert anna.room.value.watchers == ("~cleo",)
    assert await refusal(watcher.link, move) == "refused.watching"
    assert await refusal(other, move) == "refused.not_your_turn"
    assert await refusal(other, Undo(update.revision)) == "refused.no_undo"
    assert await refusal(other, MarkHelped()) == "refused.not_here"
    assert await refusal(other, Cover(frozenset({seat}))) == "refused.not_here"


async def test_a_rated_game_moves_the_leaderboard_and_seats_no_guest(club):
    anna, bob, guest = club.member("anna"), club.member("bob"), club.guest("cleo")
    with refused("rated_needs_key"):
        guest.host(short_config(), Terms(rated=True))
    *visits, watcher = club.table(anna, bob, guest, config=short_config(players=3), rated=True)
    assert watcher.link.seats == set()
    assert all(club.hall.at_rated_game(member.id) for member in (anna, bob, guest))
    await play_together(visits)
    assert {standing.name: standing.games for standing in anna.leaders()} == {"anna": 1, "bob": 1}
    assert visits[0].room.value.result.points == (1000, anna.person.points)
    assert not club.hall.at_rated_game(anna.id)


async def test_chat_is_text_and_has_a_rate(club):
    anna, bob = club.table(club.member("anna"), club.member("bob"))
    anna.say("[red]hi\x1b[2J\u202e\n" + "x" * 500)
    assert bob.room.value.chat == (Remark("anna", "[red]hi[2J " + "x" * 47),)
    for _ in range(4):
        anna.say("more")
    with refused("too_fast"):
        anna.say("and more")
    assert len(bob.room.value.chat) == 5


async def test_a_player_has_only_so_many_tables(tmp_path):
    async with clubhouse(tmp_path, max_tables=1) as club:
        first = club.member("anna").host(short_config(), Terms())
        with refused("too_many_tables"):
            await club.member("anna").open(short_config())
        first.leave()
        assert (await club.member("anna").open(short_config())).seats == {0}


async def test_guessing_codes_is_soon_stopped(club):
    code = club.member("anna").host(short_config(), Terms(private=True)).room.value.code
    guesser = club.guest("eve")
    for _ in range(3):
        with refused("no_such_code"):
            guesser.join("AAAAA")
    with refused("too_many_guesses"):
        guesser.join(code)


async def test_draining_stops_new_games_but_not_those_under_way(club):
    anna = club.member("anna")
    link = await anna.open(short_config())
    waiting = club.member("bob").host(short_config(), Terms())
    club.hall.house.draining = True
    for start in (anna.seek, waiting.ready, lambda: anna.host(short_config(), Terms())):
        with refused("draining"):
            start()
    assert await refusal(link, Rematch((await play(link)).revision)) == "lobby.draining"


async def test_a_table_that_breaks_down_is_cleared_and_can_be_continued(club, monkeypatch):
    anna = club.member("anna")
    with monkeypatch.context() as broken:
        broken.setattr("ai.levels.choose", lambda *args: 1 / 0)
        visits = club.table(anna, club.member("bob"), config=short_config(players=6, length=12))
        await asyncio.gather(*(play(visit.link) for visit in visits), return_exceptions=True)
        await eventually(lambda: not club.hall.rooms)
    assert (await anna.resume(await club.library(anna).unfinished())).seats == {0}
