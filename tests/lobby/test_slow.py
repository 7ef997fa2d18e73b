"""Slow games: their offers, deadlines and limits."""

import asyncio

import pytest

from ddd_tui.bus.admin_requests import SetDraining
from ddd_tui.bus.commands import PlayOut, Resign
from ddd_tui.bus.lobby_view import Agenda
from ddd_tui.bus.room_view import FinishedView, RoomOptions
from ddd_tui.bus.slow_view import MOST_SLOW_GAMES, Ended, Ending
from ddd_tui.engine import Take
from ddd_tui.engine.forfeits import Forfeit, forfeits, is_settled
from tests.support.lobby import (
    eventually,
    first,
    locked_by_another_program,
    refused,
    short_config,
    stage,
    until,
)
from tests.support.slow import DAY, at_rest, games_of, movers, play_by_visits, slow_table, visit
from tests.support.tables import answer, running

SLOW = RoomOptions(days=3)


async def finished(lobby, client):
    await eventually(lambda: not lobby.sql("SELECT 1 FROM slow_games"))
    return await client.club.record((await client.games()).games[0].key)


async def test_a_challenge_waits_for_somebody_who_is_away_and_accepting_starts_it(start_lobby):
    async with start_lobby() as lobby:
        anna, bob = await lobby.members("anna", "bob")
        await bob.disconnect()
        sent = await anna.club.make_offer(short_config(), RoomOptions(rated=True, days=7), "BOB")
    async with start_lobby() as lobby:
        anna, bob, cleo = await lobby.members("anna", "bob", "cleo")
        assert (anna.me.agenda, bob.me.agenda) == (Agenda(0, 0, 1), Agenda(0, 1, 1))
        (waiting,) = (await bob.club.slow_games()).challenges
        assert (waiting.maker, waiting.options.days, waiting.options.rated) == ("anna", 7, True)
        assert (await first(cleo.lobby_views())).tables == ()
        with refused("slow.for_another"):
            await cleo.club.take_offer(sent.code)
        await bob.club.take_offer(sent.code)
        (hers,), (his,) = await games_of(anna), await games_of(bob)
        assert (hers.code, hers.against, his.against) == (sent.code, ("bob",), ("anna",))
        assert hers.your_turn != his.your_turn
        await at_rest(lobby)
        await play_by_visits(lobby, anna, bob)
        assert not forfeits(await finished(lobby, anna))
        assert [row.games for row in (await anna.leaderboard()).rows] == [1, 1]
        assert len((await first(cleo.club.news())).results) == 1


async def test_a_turn_has_one_deadline_which_downtime_puts_off(start_lobby, clock):
    async with start_lobby() as lobby:
        people = await lobby.members("anna", "bob")
        code = await slow_table(*people, rated=True)
        await play_by_visits(lobby, *people, until=lambda view: view.position.round > 2)
        mover, other = await movers(*people)
        (game,) = await games_of(mover)
        await clock.skip(2 * DAY)
        room = await mover.join(code)
        assert room.view.seconds_left == pytest.approx(DAY, abs=60)
        assert isinstance(room.view.update.view.choices[0].move, Take)
        await room.leave()
        assert (await games_of(mover))[0].deadline == pytest.approx(game.deadline, abs=1)
    await clock.skip(30 * DAY)
    async with start_lobby() as lobby:
        mover, other = await lobby.members(mover.me.name, other.me.name)
        await lobby.expire(keep_days=0)
        (later,) = await games_of(mover)
        assert later.deadline - game.deadline == pytest.approx(30 * DAY, abs=60)
        await clock.skip(DAY - 120)
        assert (await games_of(mover))[0].your_turn
        await clock.skip(180)
        record = await finished(lobby, other)
        (lost,) = forfeits(record, Forfeit.ABSENT)
        assert record.players[lost].name == mover.me.name
        with refused("slow.too_late"):
            await mover.join(code)
        (ended,) = (await mover.club.read_news()).ended
        assert (ended.how, ended.rating_change < 0) == (Ending.TIMED_OUT, True)
        assert (await other.club.read_news()).ended[0].how is Ending.WON
        await at_rest(lobby)


async def test_taking_dice_buys_no_time_and_a_late_move_is_told_why(clock, lobby):
    people = await lobby.members("anna", "bob")
    code = await slow_table(*people, days=1, config=short_config(length=24))
    await play_by_visits(lobby, *people, until=lambda view: view.position.round > 2)
    while True:  # until a roll leaves a choice
        await clock.skip(DAY / 2)
        room = await (await movers(*people))[0].join(code)
        before = room.view.update
        assert await room.send(answer(before)) is None
        now = (await until(room, lambda view, was=before: view.update != was)).update
        if now.view.choices and now.view.position.turns == before.view.position.turns:
            break
        await room.leave()
    assert room.view.seconds_left < DAY / 2
    await clock.skip(DAY / 2)
    await stage(room, FinishedView)
    assert (await room.send(answer(now))).key == "slow.too_late"


@pytest.mark.parametrize("rated", [False, True])
@pytest.mark.parametrize("seats", [3, 4, 6])
async def test_it_ends_at_first_place_or_if_rated_when_the_order_is_known(lobby, seats, rated):
    people = await lobby.members("anna", "bob", "cleo")
    await slow_table(*people, config=short_config(players=seats), rated=rated)

    def check(view):
        humans = [seat for seat, player in enumerate(view.players) if player.human]
        racing = [seat for seat in humans if not is_settled(view.position, seat)]
        is_owed = view.winner is None or (rated and len(racing) > 1)
        listed = lobby.sql("SELECT count(*) FROM slow_players")[0][0]
        assert is_owed or not listed

    await play_by_visits(lobby, *people, until=check)
    assert not forfeits(await finished(lobby, people[0]))
    assert len((await people[0].leaderboard()).rows) == 3 * rated


async def test_a_match_goes_on_under_new_codes_unless_somebody_stops_coming(clock, lobby):
    anna, bob = await lobby.members("anna", "bob")
    code = await slow_table(anna, bob, config=short_config(target=3))
    await play_by_visits(lobby, anna, bob, until=lambda view: view.position.finished)
    await at_rest(lobby)
    (second,) = await games_of(anna)
    assert second.code != code
    assert (await anna.join(code)).view.code == second.code
    assert sum((await visit(anna, second.code)).match.wins) >= 1
    await clock.skip(4 * DAY)
    await finished(lobby, anna)
    assert not (await anna.unfinished()).games


async def test_an_open_table_waits_a_week_in_an_empty_lobby(start_lobby, clock):
    async with start_lobby() as lobby:
        anna = await lobby.member("anna")
        code = (await anna.club.make_offer(short_config(players=3), SLOW)).code
        with refused("room.nobody_seated"):
            await anna.club.take_offer(code)
        await clock.skip(6 * DAY)
    async with start_lobby() as lobby:
        await lobby.expire(keep_days=0)
        bob = await lobby.member("bob")
        (listed,) = (await first(bob.club.views())).waiting
        assert (listed.code, listed.names, listed.days) == (code, ("anna",), 3)
        assert lobby.rooms_open == 0
        with refused("slow.only_offered"):
            await bob.join(code.lower())
        await bob.club.take_offer(code)
        await bob.club.leave_offer(code)
        await clock.skip(DAY + 60)
        await eventually(lambda: not lobby.sql("SELECT 1 FROM offers"))
        with refused("slow.gone"):
            await bob.club.take_offer(code)
        anna = await lobby.member("anna")
        assert (await anna.club.read_news()).ended == (Ended(Ending.LAPSED, ()),)


async def test_two_people_cannot_both_have_the_last_seat(lobby):
    anna, *others = await lobby.members("anna", "bob", "cleo")
    code = (await anna.club.make_offer(short_config(), SLOW)).code
    tries = await asyncio.gather(*(o.club.take_offer(code) for o in others), return_exceptions=True)
    assert sorted(map(str, tries)) == ["None", "slow.gone"]
    assert len(await games_of(anna)) == 1


async def test_a_member_has_twenty_and_is_at_no_table_by_them(start_lobby):
    async with start_lobby(max_tables=1) as lobby:
        anna, bob, cleo = await lobby.members("anna", "bob", "cleo")
        codes = [await slow_table(anna, bob, rated=True) for _ in range(MOST_SLOW_GAMES - 1)]
        theirs = await cleo.club.make_offer(short_config(), SLOW, "anna")
        await anna.club.make_offer(short_config(), SLOW)
        with refused("slow.too_many"):
            await anna.club.make_offer(short_config(), SLOW, "bob")
        with refused("slow.too_many"):
            await anna.club.take_offer(theirs.code)
        looking = await anna.join(codes[0])
        assert not looking.view.update.view.aids
        other_device = await lobby.member("anna")
        await other_device.check_coach()
        assert await other_device.rejoin() is None
        assert not (await other_device.unfinished()).games
        assert (await lobby.status()).games == 0
        await lobby.table(other_device, cleo)
        await lobby.transport.request(SetDraining(True))
        with refused("lobby.draining"):
            await cleo.club.make_offer(short_config(), SLOW)
        await visit((await movers(anna, bob))[0], codes[1])


async def test_what_cannot_be_offered_is_refused_with_its_reason(lobby):
    (anna, bob), guest = await lobby.members("anna", "bob"), await lobby.guest("gus")
    config = short_config()
    sent = await anna.club.make_offer(config, SLOW, "bob")
    assert (await anna.club.make_offer(config, SLOW, "bob")).code == sent.code
    table = await anna.club.make_offer(config, SLOW)
    for key, attempt in [
        ("slow.needs_key", guest.club.make_offer(config, SLOW)),
        ("slow.needs_key", guest.club.take_offer(table.code)),
        ("slow.with_a_guest", anna.club.make_offer(config, SLOW, "gus")),
        ("club.no_member", anna.club.make_offer(config, SLOW, "nobody")),
        ("challenge.yourself", anna.club.make_offer(config, SLOW, "anna")),
        ("slow.bad_days", anna.club.make_offer(config, RoomOptions(days=2))),
        ("refused.not_here", anna.open_table(config, SLOW)),
        ("slow.challenged_already", anna.club.make_offer(config, RoomOptions(days=1), "bob")),
        ("challenge.theirs_first", bob.club.make_offer(config, SLOW, "anna")),
        ("slow.gone", bob.club.leave_offer(table.code)),
    ]:
        with refused(key):
            await attempt


async def test_guessing_a_private_code_is_limited_but_not_ones_own(lobby):
    anna, bob, cleo = await lobby.members("anna", "bob", "cleo")
    code = await slow_table(anna, bob, private=True)
    for _ in range(10):
        with refused("slow.gone"):
            await cleo.club.offer("BBBBBB")
    with refused("too_many_guesses"):
        await cleo.join(code)
    assert (await bob.join(code)).view.role.seats


async def test_its_chat_is_kept_and_connections_hear_of_their_moves(start_lobby):
    async with start_lobby() as lobby:
        people = await lobby.members("anna", "bob")
        code = await slow_table(*people)
        mover, other = await movers(*people)
        async with running(other.until_ended()):
            await (await mover.join(code)).say("Good morning")
            await visit(mover, code)
            await eventually(lambda: other.me.agenda == Agenda(1, 0, 1))
    async with start_lobby() as lobby:
        other = await lobby.member(other.me.name)
        assert (await games_of(other))[0].unread == 1
        room = await other.join(code)
        await room.say("And to you")
        chat = (await until(room, lambda view: view.chat[1:])).chat
        assert [(line.number, line.text) for line in chat] == [
            (1, "Good morning"),
            (2, "And to you"),
        ]
        assert all(line.said for line in chat)
        await room.leave()
        await lobby.flushed()
        assert (await games_of(other))[0].unread == 0


async def test_linking_takes_games_and_offers_along_but_not_a_game_between_the_two(lobby):
    anna, phone, bob = await lobby.members("anna", "phone", "bob")
    between = await slow_table(anna, phone)
    await slow_table(phone, bob)
    await phone.club.make_offer(short_config(), SLOW)
    await phone.club.make_offer(short_config(), SLOW, "anna")
    await at_rest(lobby)
    with refused("slow.link_rivals"):
        await phone.link(await anna.new_link_code(), agreed=True)
    await play_by_visits(lobby, anna, phone)
    assert between not in [game.code for game in await games_of(anna)]
    await phone.link(await anna.new_link_code(), agreed=True)
    listed = await anna.club.slow_games()
    assert [game.against for game in listed.games] == [("bob",)]
    assert (len(listed.offers), listed.challenges) == (1, ())


async def test_a_damaged_game_holds_up_no_other(clock, lobby):
    anna, bob = await lobby.members("anna", "bob")
    damaged, _ = await slow_table(anna, bob), await slow_table(anna, bob)
    await at_rest(lobby)
    lobby.sql("UPDATE games SET steps = 'x' WHERE code = ?", damaged)
    with refused("store.damaged"):
        await anna.join(damaged)
    await clock.skip(4 * DAY)
    await eventually(lambda: not lobby.sql("SELECT 1 FROM slow_games"))
    assert lobby.sql("SELECT sum(finished) FROM games") == [(1,)]


async def test_no_deadline_comes_nearer_while_the_database_fails(clock, lobby):
    people = await lobby.members("anna", "bob")
    code = await slow_table(*people, days=1)
    mover = (await movers(*people))[0]
    await at_rest(lobby)
    with locked_by_another_program(lobby):
        await clock.skip(61)
        await eventually(lambda: lobby.failed_writes > 1)  # a second try: the first has been seen
        await clock.skip(2 * DAY)
    await eventually(lambda: lobby.sql("SELECT 1 FROM uptime WHERE seconds > 60"))
    assert (await mover.join(code)).view.seconds_left == pytest.approx(DAY - 61, abs=30)


async def test_a_resigned_match_can_be_ended_and_names_are_taken_afresh(lobby):
    anna, bob = await lobby.members("anna", "bob")
    await slow_table(anna, bob, config=short_config(target=7))
    await anna.rename("Annie")
    await play_by_visits(lobby, anna, bob, until=lambda view: view.position.finished)
    await at_rest(lobby)
    (second,) = await games_of(bob)
    assert second.against == ("Annie",)
    room = await bob.join(second.code)
    assert await room.send(Resign(min(room.view.role.seats))) is None
    await finished(lobby, bob)
    assert await games_of(anna) == ()


async def test_whoever_is_late_at_a_larger_table_is_told_while_the_others_go_on(clock, lobby):
    people = await lobby.members("anna", "bob", "cleo")
    code = await slow_table(*people, config=short_config(players=3, length=12), days=1)
    late, *others = await movers(*people)
    room = await late.join(code)
    assert (await room.send(PlayOut())).key == "refused.not_here"
    await room.leave()
    await at_rest(lobby)
    await clock.skip(DAY + 60)
    await eventually(lambda: lobby.sql("SELECT 1 FROM endings"))
    assert [each.how for each in (await late.club.read_news()).ended] == [Ending.TIMED_OUT]
    assert [len(await games_of(each)) for each in (late, *others)] == [0, 1, 1]


@pytest.mark.parametrize("delay", [0, 0.001, 0.003])
async def test_a_challenge_that_is_accepted_during_a_deletion_keeps_no_name(lobby, delay):
    leaver, bob = await lobby.members("Zsofika", "bob")
    code = (await leaver.club.make_offer(short_config(), SLOW, "bob")).code
    deleting = asyncio.create_task(leaver.delete_my_data())
    await asyncio.sleep(delay)
    await asyncio.gather(deleting, bob.club.take_offer(code), return_exceptions=True)
    await at_rest(lobby)
    assert await games_of(bob) == ()
    assert "Zsofika" not in repr(lobby.sql("SELECT header FROM games"))
