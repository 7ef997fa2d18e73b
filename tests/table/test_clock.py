"""Dropping, idling and coming back at a shared table."""

import asyncio

import pytest

from ddd_tui.bus.problems import ProblemError
from tests.support.hall import clubhouse, eventually, play, play_together, short_config
from tests.support.tables import settled

LONG = short_config(length=12)


def bobs_roll(view):
    return bool(view.position.roll) and view.asks(frozenset({1}))


async def test_a_guest_gets_the_same_seat_and_roll_back_by_their_code(tmp_path):
    async with clubhouse(tmp_path) as club:
        bob = club.guest("bob")
        visits = club.table(club.member("anna"), bob, config=LONG)
        before = (await play_together(visits, bobs_roll)).view
        bob.close()
        assert visits[0].room.value.away == {1}
        with pytest.raises(ProblemError, match="not_a_guest"):
            club.member("cleo").join(bob.return_code)
        again = club.guest("bob")
        link = again.join(bob.return_code.lower().replace("-", " ")).link
        assert (link.seats, (await settled(link)).view) == ({1}, before)
        assert (again.person.name, again.return_code) == ("~bob", bob.return_code)
        assert visits[0].room.value.away == set()


async def test_a_new_connection_takes_the_seat_from_one_that_hangs(tmp_path):
    async with clubhouse(tmp_path) as club:
        first = club.member("bob")
        anna, old = club.table(club.member("anna"), first)
        new = club.member("bob").rejoin()
        first.close()
        assert (old.farewell.key, new.link.seats) == ("room.taken_over", {1})
        assert anna.room.value.away == set()


async def test_after_the_grace_a_bot_plays_and_then_hands_the_seat_back(tmp_path):
    async with clubhouse(tmp_path, grace_seconds=0.01) as club:
        anna, bob = club.table(club.member("anna"), club.member("bob"), config=LONG)
        bob.leave()
        update = await play(anna.link, lambda view: view.covered and view.asks(anna.link.seats))
        assert update.view.covered == {1}
        anna, bob = club.member("anna").rejoin(), club.member("bob").rejoin()
        assert (await play_together([anna, bob], bobs_roll)).view.covered == set()


async def test_the_clock_runs_out_on_somebody_who_is_there_until_they_wake(tmp_path):
    async with clubhouse(tmp_path, turn_seconds=0.05) as club:
        visits = club.table(club.member("anna"), club.member("bob"), config=LONG)
        (idler,) = await eventually(lambda: visits[0].room.value.covered)
        await eventually(lambda: visits[0].room.value.deadline is None)  # nobody else is waiting
        visits[idler].wake()
        assert visits[0].room.value.covered == set()


async def test_coming_back_buys_no_time(tmp_path):
    async with clubhouse(tmp_path) as club:
        anna, bob = visits = club.table(club.member("anna"), club.member("bob"), config=LONG)
        await play_together(visits, bobs_roll)
        deadline = anna.room.value.deadline
        bob.leave()
        assert anna.room.value.deadline < deadline
        assert club.member("bob").rejoin().room.value.deadline == deadline


async def test_a_rated_seat_that_a_bot_finishes_is_lost_whatever_the_dice_did(tmp_path):
    async with clubhouse(tmp_path, grace_seconds=0.001) as club:
        anna, bob, winners = club.member("anna"), club.member("bob"), []
        while 1 not in winners:
            stays, goes = club.table(anna, bob, config=LONG, rated=True)
            goes.leave()
            winners.append((await play(stays.link)).view.position.winner)
            stays.leave()
        assert (anna.person.rating.wins, bob.person.rating.wins) == (len(winners), 0)
        assert anna.person.points > bob.person.points


async def test_a_winner_who_leaves_at_once_has_still_won(tmp_path):
    async with clubhouse(tmp_path, grace_seconds=0.01) as club:
        people = club.member("anna"), club.member("bob")
        visits = club.table(*people, config=LONG, rated=True)
        update = await play_together(visits, lambda view: view.position.winner is not None)
        for visit in visits:
            visit.leave()
        await eventually(lambda: not club.hall.rooms)
        assert people[update.view.position.winner].person.rating.wins == 1


async def test_a_game_that_everybody_has_left_stands_still_and_then_expires(tmp_path):
    async with clubhouse(tmp_path, grace_seconds=0.001, abandon_seconds=0.1) as club:
        anna = club.member("anna")
        visits = club.table(anna, club.member("bob"), config=LONG)
        before = (await play_together(visits, bobs_roll)).view
        for visit in visits:
            visit.leave()
        await asyncio.sleep(0.02)
        assert club.games.load(*club.games.shared()).record.position == before.position
        await eventually(lambda: not club.hall.rooms)
        assert club.games.unfinished(anna.id) == []


async def test_after_a_restart_a_shared_game_goes_on_from_its_last_shown_move(tmp_path):
    async with clubhouse(tmp_path) as club:
        bob = club.guest("bob")
        before = await play_together(club.table(club.member("anna"), bob, config=LONG), bobs_roll)
    async with clubhouse(tmp_path) as club:
        visits = [club.member("anna").rejoin(), club.guest("x").join(bob.return_code)]
        assert (await settled(visits[1].link)).view == before.view
        visits[1] = club.guest("x").join(bob.return_code)
        assert (await play_together(visits)).view.position.finished
