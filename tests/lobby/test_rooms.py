"""Opening, finding and joining tables, and what can be done at them."""

import asyncio
import hashlib

import pytest

from ddd_tui.bus.admin_requests import SetDraining
from ddd_tui.bus.commands import Cover, MarkHelped, Play, Undo
from ddd_tui.bus.lobby_view import PlayerStatus
from ddd_tui.bus.requests import FetchRecord
from ddd_tui.bus.room_view import ClosedView, FinishedView, PlayingView, RoomOptions, WaitingView
from ddd_tui.bus.updates import Happened
from ddd_tui.engine import read_record
from ddd_tui.engine.seating import SHAPES
from ddd_tui.lobby.lobby import WRONG_CODES_A_MINUTE
from tests.support.lobby import (
    asking,
    eventually,
    play,
    play_together,
    refused,
    short_config,
    stage,
    until,
)
from tests.support.tables import refusal

OPEN = RoomOptions()


async def record_of(lobby, room):
    text = await lobby.transport.request(FetchRecord(room.view.stage.result.record_id))
    return read_record(text, check_seed=True)


@pytest.mark.parametrize(("players", "colours"), SHAPES)
async def test_bots_fill_the_empty_seats_of_any_seating(lobby, players, colours):
    config = short_config(players=players, colours=colours)
    rooms = await lobby.table(await lobby.member("anna"), await lobby.guest("bob"), config=config)
    view = (await play_together(rooms)).view
    assert [player.name for player in view.players if player.human] == ["anna", "~bob"]
    assert view.position.finished


async def test_only_the_opener_starts_and_the_next_comer_inherits_that(lobby):
    anna = await (await lobby.member("anna")).open_table(short_config(players=3), OPEN)
    bob = await (await lobby.member("bob")).join(anna.view.code.lower())
    await bob.ready()
    assert (await bob.read()).stage.seats[1].ready
    await anna.leave()
    await stage(bob, PlayingView)
    assert bob.view.role.seats == {1}


async def test_the_hash_comes_first_and_then_words_are_mixed_into_the_rolls(lobby):
    anna = await (await lobby.member("anna")).open_table(short_config(), OPEN)
    bob = await (await lobby.guest("bob")).join(anna.view.code)
    seal = bob.view.stage.seal
    anna.add_word("paprika")
    await bob.add_word("s\x1bó #1")
    await anna.ready()
    await play_together([anna, bob])
    seed = (await record_of(lobby, bob)).seed
    assert seed.words == ("paprika", "só #1")
    assert hashlib.sha256(seed.secret.encode()).hexdigest() == seal


async def test_a_rematch_keeps_the_table_together_with_a_new_hash_and_new_words(lobby):
    rooms = anna, bob = await lobby.table(*await lobby.members("anna", "bob"))
    first = await play_together(rooms)
    await anna.rematch()
    seal = (await stage(anna, WaitingView)).seal
    anna.add_word("again")
    await anna.ready()
    await until(bob, lambda view: view.seconds_left)
    assert isinstance(bob.view.stage, FinishedView)
    bob.rematch()
    await bob.ready()
    await stage(bob, PlayingView)
    second = (await play_together(rooms)).view
    assert first.view.seal != seal == second.seal
    assert (await record_of(lobby, anna)).seed.words == ("again",)
    assert sum(second.match.wins) == 2
    assert second.position.seating == first.view.position.seating.rotated()


async def test_somebody_who_lingers_at_the_podium_does_not_hold_up_the_rematch(start_lobby):
    async with start_lobby(turn_seconds=0.5) as lobby:
        rooms = anna, bob = await lobby.table(*await lobby.members("anna", "bob"))
        await play_together(rooms)
        anna.rematch()
        await anna.ready()
        view = (await stage(anna, PlayingView)).update.view
        assert [player.name for player in view.players] == ["anna", "Abacus"]
        assert (await stage(bob, ClosedView)).reason.key == "room.went_on"


async def test_the_countdown_stops_when_the_only_one_who_was_ready_leaves(lobby):
    rooms = anna, bob = await lobby.table(*await lobby.members("anna", "bob"))
    await play_together(rooms)
    anna.rematch()
    anna.ready()
    await until(bob, lambda view: view.seconds_left)
    await anna.leave()
    assert isinstance((await until(bob, lambda view: not view.seconds_left)).stage, FinishedView)


@pytest.mark.parametrize("guest", [False, True])
async def test_two_who_look_for_an_opponent_meet_and_are_rated_only_with_keys(lobby, guest):
    people = await lobby.member("anna"), await (lobby.guest if guest else lobby.member)("bob")
    rooms = [await person.find_opponent() for person in people]
    for room in rooms:
        room.ready()
    views = [await until(room, lambda view: view.update) for room in rooms]
    assert [view.role.seats for view in views] == [{0}, {1}]
    assert views[0].rated is not guest


async def test_a_bot_is_seated_if_nobody_comes(start_lobby):
    async with start_lobby(seek_seconds=0.01) as lobby:
        room = await (await lobby.member("anna")).find_opponent()
        view = (await asking(room)).view
        assert [player.kind for player in view.players] == ["human", "ladder5"]
        assert view.aids
        assert not room.view.rated


async def test_the_lobby_lists_people_and_public_tables_as_they_change(lobby):
    anna, bob, cleo = await lobby.members("anna", "bob", "cleo")
    await anna.open_table(short_config(), OPEN)
    await bob.open_table(short_config(), RoomOptions(private=True))
    views = cleo.lobby_views()
    view = await anext(views)
    assert [each.status for each in view.people] == [*[PlayerStatus.WAITING] * 2, PlayerStatus.HERE]
    assert [(table.names, table.playing) for table in view.tables] == [(("anna",), False)]
    await anna.disconnect()
    view = await anext(views)
    assert (len(view.people), view.tables) == (2, ())
    await views.aclose()


async def test_a_shared_table_offers_no_aids_and_checks_every_seat(lobby):
    anna, bob = await lobby.table(*await lobby.members("anna", "bob"))
    watcher = await (await lobby.guest("cleo")).join(anna.view.code)
    update = await asking(watcher)
    view, seat = update.view, update.view.position.mover
    other = (bob, anna)[seat]
    move = Play(seat, view.choices[0].move, update.revision)
    assert not view.aids
    assert (await until(anna, lambda view: view.watchers)).watchers == ("~cleo",)
    assert await refusal(watcher, move) == "refused.watching"
    assert await refusal(other, move) == "refused.not_your_turn"
    assert await refusal(other, Undo(update.revision)) == "refused.no_undo"
    assert await refusal(other, MarkHelped()) == "refused.not_here"
    assert await refusal(other, Cover(frozenset({seat}))) == "refused.not_here"


async def test_a_rated_game_moves_the_leaderboard_seats_no_guest_and_silences_the_coach(lobby):
    anna, bob, guest = *await lobby.members("anna", "bob"), await lobby.guest("cleo")
    following = asyncio.create_task(anna.until_ended())
    with refused("rated_needs_key"):
        await guest.open_table(short_config(), RoomOptions(rated=True))
    config = short_config(players=3)
    *rooms, watcher = await lobby.table(anna, bob, guest, config=config, rated=True)
    assert watcher.view.role.watches
    for client in (anna, bob, guest, await lobby.member("anna")):
        with refused("no_coach"):
            await client.check_coach()
    await play_together(rooms)
    assert {row.name: row.games for row in (await anna.leaderboard()).rows} == {"anna": 1, "bob": 1}
    await eventually(lambda: anna.me.points)
    assert rooms[0].view.stage.result.points == (1000, anna.me.points)
    assert (rooms[0].view.stage.result.provisional, anna.me.provisional) == (True, True)
    await anna.check_coach()
    following.cancel()


async def test_two_rated_games_that_end_together_both_count(lobby):
    tables = [await lobby.table(*await lobby.members("anna", "bob"), rated=True) for _ in range(2)]
    await asyncio.gather(*map(play_together, tables))
    assert [row.games for row in (await (await lobby.member("anna")).leaderboard()).rows] == [2, 2]


async def test_chat_is_numbered_text_and_has_a_rate(lobby):
    anna, bob = await lobby.table(*await lobby.members("anna", "bob"))
    assert (await anna.say("x" * 500)).key == "chat.too_long"
    await anna.say("[red]hi\x1b[2J\u202e\n" + "x" * 47)
    before = await until(bob, lambda view: view.chat)
    assert [line[:3] for line in before.chat] == [(1, "anna", "[red]hi[2J " + "x" * 47)]
    replies = [await anna.say("more") for _ in range(5)]
    assert [reply and reply.key for reply in replies] == [None] * 4 + ["chat.too_fast"]
    after = await until(bob, lambda view: len(view.chat) == 5)
    assert [message.number for message in after.chat] == [1, 2, 3, 4, 5]


async def test_a_player_has_only_so_many_tables(start_lobby):
    async with start_lobby(max_tables=1) as lobby:
        first, second = await lobby.members("anna", "anna")
        room = await first.open_table(short_config(), OPEN)
        with refused("too_many_tables"):
            await second.open(short_config())
        await room.leave()
        assert (await second.open(short_config())).view.role.seats == {0}


async def test_guessing_codes_is_soon_stopped_however_many_connections_guess(lobby):
    room = await (await lobby.member("anna")).open_table(short_config(), RoomOptions(private=True))
    guessers = [await lobby.guest("eve") for _ in range(WRONG_CODES_A_MINUTE + 2)]
    errors = await asyncio.gather(*(eve.join("AAAAA") for eve in guessers), return_exceptions=True)
    keys = [error.problem.key for error in errors]
    assert keys == ["lobby.no_such_code"] * WRONG_CODES_A_MINUTE + ["lobby.too_many_guesses"] * 2
    with refused("too_many_guesses"):
        await guessers[0].join(room.view.code)


async def test_a_guesser_blocks_no_listed_table_no_own_seat_and_no_return_code(lobby):
    anna, bob, cleo, eve = await lobby.members("anna", "bob", "cleo", "eve")
    listed = (await anna.open_table(short_config(), OPEN)).view.code
    private = (await lobby.table(bob, cleo, config=short_config(length=24), private=True))[0]
    guest = await lobby.guest("dan")
    await asking(await guest.open(short_config(length=24)))
    return_code = await guest.disconnect()
    for _ in range(WRONG_CODES_A_MINUTE):
        with refused("no_such_code"):
            await eve.join("AAAAA")
    with refused("too_many_guesses"):
        await eve.join(private.view.code)
    assert (await eve.join(listed)).view.stage.own_seat == 1
    assert (await (await lobby.member("bob")).join(private.view.code)).view.role.seats == {0}
    assert (await (await lobby.guest("x")).join(return_code.lower())).view.role.seats == {0}


async def test_draining_stops_new_games_but_not_those_under_way(lobby):
    anna, bob = await lobby.members("anna", "bob")
    solo, waiting = await anna.open(short_config()), await bob.open_table(short_config(), OPEN)
    await lobby.transport.request(SetDraining(True))
    for start in (anna.find_opponent(), anna.open_table(short_config(), OPEN)):
        with refused("draining"):
            await start
    await play(solo)
    assert [(await reply).key for reply in (waiting.ready(), solo.rematch())] == [
        "lobby.draining"
    ] * 2


async def test_a_table_that_breaks_down_is_cleared_and_can_be_continued(lobby, monkeypatch):
    anna, bob = await lobby.members("anna", "bob")
    with monkeypatch.context() as broken:
        broken.setattr("ai.levels.choose", lambda *args: 1 / 0)
        rooms = await lobby.table(anna, bob, config=short_config(players=6, length=12))
        await asyncio.gather(*map(play, rooms), return_exceptions=True)
        assert [room.closed for room in rooms] == [True, True]
    assert (await anna.resume((await anna.unfinished()).latest)).view.role.seats == {0}


async def test_after_a_gap_in_its_stream_a_client_subscribes_again_and_is_right(lobby):
    anna, bob = await lobby.table(*await lobby.members("anna", "bob"))
    update = await asking(anna)
    await asking(bob)
    lobby.cut_streams()
    await bob.say("unheard at first")
    view = await until(anna, lambda view: view.chat)
    assert (view.update.happened, view.update.view) == (Happened.SHOWN, update.view)
    assert anna.new_update is None
    assert (await play_together([anna, bob])).view.position.finished


async def test_a_reader_that_is_far_behind_ends_up_at_the_present(lobby):
    room = await (await lobby.member("anna")).open(short_config(length=24))
    watcher = await (await lobby.guest("bob")).join(room.view.code)
    last = await play(room)
    assert (await stage(watcher, FinishedView)).update == last.for_watcher()


async def test_entering_a_room_leaves_the_last_and_its_late_requests_do_nothing(lobby):
    anna = await lobby.member("anna")
    old = await anna.open(short_config(length=12))
    new = await anna.resume((await anna.unfinished()).latest)
    assert await old.leave() is None
    await stage(old, ClosedView)
    assert (await play(new)).view.position.finished
