"""Signs of life: the menu's facts, the chat, results, members' pages, challenges and the host."""

import pytest

from ddd_tui.bus.admin_requests import Announce, GetStatus, SetDraining
from ddd_tui.bus.lobby_view import Challenger, PlayerStatus
from ddd_tui.bus.requests import SessionTopic
from ddd_tui.bus.room_view import ClosedView, PlayingView, RoomOptions
from tests.support.lobby import (
    asking,
    first,
    play,
    play_together,
    refused,
    short_config,
    stage,
    until,
)
from tests.support.night import seen

pytestmark = pytest.mark.usefixtures("clock")


async def me(client):
    return await first(client.follow(SessionTopic(client.session)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_the_menu_has_the_clubs_name_its_message_and_who_waits(lobby, encoding):
    anna, bob = await lobby.members("anna", "bob")
    assert (await first(bob.club.views())).name == ""
    lobby.path.with_name("motd").write_text("Kocka Klub\r\n\r\nPizza \x1b[2Jat 8\r\n", encoding)
    await anna.find_opponent()
    view = await first(bob.club.views())
    assert (view.name, view.message) == ("Kocka Klub", ("Pizza [2Jat 8",))
    assert [table.names for table in view.waiting] == [("anna",)]


async def test_a_search_takes_a_fitting_open_table_which_then_starts(lobby, clock):
    anna, bob, cleo, dan = await lobby.members("anna", "bob", "cleo", "dan")
    await anna.open_table(short_config(length=12), RoomOptions(private=True))
    await bob.open_table(short_config(length=4), RoomOptions())
    fitting = await cleo.open_table(short_config(length=12), RoomOptions())
    room = await dan.find_opponent()
    assert room.view.code == fitting.view.code
    await clock.skip(5)
    await stage(room, PlayingView)


async def test_an_opener_sets_the_clock_and_need_not_sit(start_lobby, clock):
    async with start_lobby() as lobby:
        host, anna, bob = await lobby.members("host", "anna", "bob")
        options = RoomOptions(turn_seconds=10, opener_sits=False)
        room = await host.open_table(short_config(length=12), options)
        assert (room.view.stage.own_seat, room.view.stage.may_start) == (None, True)
        assert (await room.ready()).key == "room.nobody_seated"
        assert [table.names for table in (await first(anna.lobby_views())).tables] == [()]
        await anna.join(code := room.view.code), await bob.join(code)
        await clock.skip(5)
        assert [player.name for player in (await asking(room)).view.players] == ["anna", "bob"]
    async with start_lobby() as lobby:
        rooms = [await each.rejoin() for each in await lobby.members("anna", "bob")]
        assert 9 < (await until(rooms[1], lambda view: view.seconds_left)).seconds_left <= 10


async def test_the_chat_keeps_its_last_lines_but_not_a_deleted_members(start_lobby, clock):
    async with start_lobby() as lobby:
        anna, bob = await lobby.members("anna", "bob")
        for number in range(5):
            await anna.club.say(f"[b]{number}\x07")
        with refused("too_fast"):
            await anna.club.say("more")
        await bob.club.say("hello")
    async with start_lobby() as lobby:
        anna, bob = await lobby.members("anna", "bob")
        lines = [line[1:3] for line in (await first(bob.club.news())).chat]
        assert lines[-2:] == [("anna", "[b]4"), ("bob", "hello")]
        await anna.delete_my_data()
        assert [line.name for line in (await first(bob.club.news())).chat] == ["bob"]


async def test_a_public_result_can_be_replayed_and_any_counts_on_a_members_page(lobby):
    anna, bob, cleo = await lobby.members("anna", "bob", "cleo")
    winners = []
    for private in (False, True):
        rooms = await lobby.table(anna, bob, private=private)
        winners.append((await play_together(rooms)).view.winner)
    (result,) = (await first(cleo.club.news())).results
    assert (result.names, result.winner) == (("anna", "bob"), ("anna", "bob")[winners[0]])
    assert (await cleo.club.record(result.record_id)).position.winner == winners[0]
    page = await anna.club.member_page("BOB")
    assert (page.name, page.seconds_away) == ("bob", None)
    assert (page.your_wins, page.their_wins) == (winners.count(0), winners.count(1))
    await bob.disconnect()
    assert (await anna.club.member_page("bob")).seconds_away < 5
    with refused("club.no_member"):
        await anna.club.member_page("nobody")


async def test_an_accepted_challenge_starts_a_game_for_those_two_alone(lobby):
    anna, cleo, browser = *await lobby.members("anna", "cleo"), await lobby.browser("bob")
    room = await anna.club.challenge(browser.me.name)
    assert (room.view.stage.challenged, room.view.rated) == (browser.me.name, True)
    assert (await me(browser)).challenger == Challenger("anna", rated=True)
    await room.ready()
    assert (await cleo.join(room.view.code)).view.stage.own_seat is None
    await browser.club.accept()
    assert [player.human for player in (await stage(room, PlayingView)).update.view.players] == [
        1,
        1,
    ]
    assert (await me(browser)).challenger is None


@pytest.mark.parametrize("how", ["declined", "unanswered", "withdrawn"])
async def test_only_a_challenge_that_was_turned_down_cannot_be_repeated_at_once(lobby, clock, how):
    anna, bob = await lobby.members("anna", "bob")
    room = await anna.club.challenge("bob")
    await {"declined": bob.club.decline, "unanswered": lambda: clock.skip(60)}.get(
        how, room.leave
    )()
    reason = (await stage(room, ClosedView)).reason
    assert (reason and reason.key) == (None if how == "withdrawn" else f"challenge.{how}")
    assert (await me(bob)).challenger is None
    with refused("challenge.lapsed"):
        await bob.club.accept()
    if how != "withdrawn":
        with refused("challenge.too_soon"):
            await anna.club.challenge("bob")
        await clock.skip(300)
    assert (await anna.club.challenge("bob")).view.stage.challenged == "bob"


async def test_a_challenge_to_a_guest_says_that_it_is_not_rated(lobby):
    anna, guest = await lobby.member("anna"), await lobby.guest("bob")
    assert not (await anna.club.challenge("~bob")).view.rated
    assert (await me(guest)).challenger == Challenger("anna", rated=False)


async def test_a_rated_challenge_is_among_the_recent_results_also_after_a_restart(start_lobby):
    async def results(client):
        return [sorted(each.names) for each in (await first(client.club.news())).results]

    async with start_lobby() as lobby:
        anna, bob = await lobby.members("anna", "bob")
        await play_together(await lobby.table(anna, bob, private=True, rated=True))
        await play_together([await anna.club.challenge("bob"), await bob.club.accept()])
        assert await results(anna) == [["anna", "bob"]]
    async with start_lobby() as lobby:
        assert await results(await lobby.member("anna")) == [["anna", "bob"]]


@pytest.mark.parametrize("comes_back", [True, False])
async def test_a_reload_keeps_a_challenge_whose_game_waits_for_its_sender(lobby, clock, comes_back):
    page, bob = await lobby.browser("page"), await lobby.member("bob")
    await page.club.challenge("bob")
    await page.disconnect()
    answer = await bob.club.accept()
    assert [seat.away for seat in answer.view.stage.seats] == [True, False]
    page = await lobby.browser("page")
    if comes_back:
        await stage(await page.return_to_room(answer.view.code), PlayingView)
    else:
        await clock.skip(30)
        assert (await stage(answer, ClosedView)).reason.key == "challenge.lapsed"
        assert (await page.club.challenge("bob")).view.stage.challenged == "bob"


async def test_a_challenger_whose_ssh_drops_keeps_the_challenge(lobby):
    await lobby.member("bob")
    for _ in range(5):
        anna = await lobby.member("anna")
        assert (await anna.club.challenge("bob")).view.stage.challenged == "bob"
        await anna.disconnect()


async def test_a_result_from_a_clock_that_was_ahead_is_not_recent(start_lobby):
    async with start_lobby() as lobby:
        await play_together(await lobby.table(*await lobby.members("anna", "bob")))
        lobby.sql("UPDATE games SET changed = changed + 365 * 86400")
    async with start_lobby() as lobby:
        assert (await first((await lobby.member("anna")).club.news())).results == ()


async def test_somebody_at_their_podium_is_no_open_table_until_they_ask_for_more(lobby):
    anna, bob, cleo = await lobby.members("anna", "bob", "cleo")
    await play(await cleo.open(short_config()))
    await play_together(rooms := await lobby.table(anna, bob))
    await rooms[1].leave()
    view = await first(bob.lobby_views())
    assert (view.tables, {each.status for each in view.people}) == ((), {PlayerStatus.HERE})
    await rooms[0].rematch()
    assert [table.names for table in (await first(bob.lobby_views())).tables] == [("anna",)]


async def test_new_names_buy_no_more_challenges_and_wrong_ones_are_explained(lobby):
    bob, cleo = await lobby.members("bob", "cleo")
    for number in range(3):
        await (await (await lobby.guest(f"pest{number}")).club.challenge("bob")).leave()
    await cleo.disconnect()
    anna = await lobby.member("anna")
    refusals = {"bob": "too_soon", "cleo": "not_on", "anna": "yourself", "x": "no_member"}
    for name, key in refusals.items():
        with refused(key):
            await anna.club.challenge(name)
    assert (await me(bob)).challenger is None


async def test_the_host_is_heard_everywhere_and_sees_private_tables(lobby):
    anna, bob = await lobby.members("anna", "bob")
    await lobby.table(anna, bob, private=True)
    assert await lobby.transport.request(Announce("Pizza\x1b is here")) == 2
    assert (await me(bob)).announcement.words.facts == {"text": "Pizza is here"}
    await seen(anna.club.projector_views(), lambda view: view.announcement)
    await lobby.transport.request(SetDraining(True))
    assert (await me(bob)).announcement.words.key == "lobby.draining"
    with refused("too_long"):
        await lobby.transport.request(Announce("a" * 201))
    (table,) = (await lobby.transport.request(GetStatus())).tables
    assert table.names == ("anna", "bob")


async def test_a_search_takes_a_watchers_empty_table_which_one_player_cannot_start(lobby):
    host, anna, bob = await lobby.members("host", "anna", "bob")
    table = await host.open_table(short_config(length=12), RoomOptions(opener_sits=False))
    room = await anna.find_opponent()
    assert (room.view.code, room.view.stage.opener) == (table.view.code, None)
    await room.ready()
    await until(room, lambda view: view.stage.starts_when_full and view.stage.seats[0].ready)
    await (await bob.find_opponent()).ready()
    assert [player.name for player in (await asking(room)).view.players] == ["anna", "bob"]
