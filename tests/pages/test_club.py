"""A server's pages: rooms, the lobby, members, and coming back."""

import asyncio

import pytest

from ddd_tui.bus.commands import Play, Resign
from ddd_tui.bus.room_view import FinishedView, RoomOptions, WaitingView
from ddd_tui.pages.blocks.club import Chat, Seats, SharedCode, TableTalk
from ddd_tui.pages.blocks.common import Choices
from ddd_tui.pages.blocks.game import Ask
from ddd_tui.pages.page import Open
from ddd_tui.pages.view import Action
from tests.support.lobby import (
    ThroughCodec,
    first,
    lobby_in,
    play,
    play_into_the_race,
    play_together,
    short_config,
    stage,
    until,
)
from tests.support.night import seen, start_night
from tests.support.pages import on_server

LONG = short_config(length=12)


@pytest.fixture
async def lobby(tmp_path):
    async with lobby_in(tmp_path, ThroughCodec) as opened:
        yield opened


async def duel(lobby, **config):
    """Anna's client, and Bob's room."""
    anna, bob = await lobby.members("anna", "bob")
    rooms = await lobby.table(anna, bob, config=short_config(length=12, **config), rated=True)
    await play_into_the_race(rooms)
    return anna, rooms[1]


@pytest.mark.parametrize("welcomed", [True, False])
async def test_the_fullest_menu_has_eight_lines_and_so_has_its_group(lobby, welcomed):
    await start_night(lobby)
    async with on_server(lobby, await lobby.member("anna"), welcomed=welcomed) as you:
        lines = you.view.block(Choices).items
        assert (len(lines), max(len(item.items) for item in lines) <= 7) == (8, True)
        assert {"quick", "night", "puzzles", "progress", "setup", "past"} <= you.items.keys()
        await you.do("past")
        await you.do("progress")
        await you.until("0 of 6 horses beaten")


@pytest.mark.parametrize(("games", "mark", "word"), [(9, "?", "provisional "), (10, "", "")])
async def test_a_rating_from_fewer_than_ten_games_is_marked(lobby, games, mark, word):
    await (await lobby.member("anna")).disconnect()
    lobby.sql("UPDATE members SET games = ?, mu = 30", games)
    async with on_server(lobby, await lobby.member("anna")) as you:
        assert f"Your {word}rating is 1200." in you.text
        await you.open("/members")
        assert you.items["member:anna"].badge[0].text == f"1200{mark}"


async def test_ones_own_seat_has_ones_name_and_takes_no_other(lobby):
    async with on_server(lobby, await lobby.member("anna"), Open("/new/0")) as you:
        assert "Here you play under your own name." in you.text
        assert not await you.navigator.act(Action("name", "x"))


async def test_a_table_is_opened_with_a_clock_by_somebody_who_only_watches(lobby):
    anna, bence = await lobby.members("anna", "bence")
    async with on_server(lobby, anna, Open("/host")) as you:
        await you.set("turn_seconds", "10 s")
        await you.do("opener_sits", "1")
        await you.do("start")
        room = await bence.join(you.view.block(Seats).invitation.code)
        await you.do("go")
        await until(room, lambda view: view.update)
        assert (room.view.options.turn_seconds, room.view.watchers) == (10, ("anna",))


async def test_a_room_that_closes_says_why_on_the_page_below(lobby):
    async with on_server(lobby, await lobby.member("anna"), Open("/lobby")) as you:
        await you.do("host")
        await you.do("start")
        await (await lobby.member("anna")).join(you.view.block(Seats).invitation.code)
        await you.until(lambda: you.stack == ["/", "/lobby"])
        assert you.notice == you.user.say("room.taken_over")


async def test_a_line_of_chat_that_is_refused_says_why(lobby):
    anna, _ = await duel(lobby)
    async with on_server(lobby, anna) as you:
        for _ in range(6):
            await you.do("say", "x")
        assert you.notice.startswith("That was not sent")


async def test_the_lobby_has_a_chat_and_replays_a_recent_game(lobby):
    anna, bence, chloe = await lobby.members("anna", "bence", "chloe")
    await play_together(await lobby.table(bence, chloe))
    await seen(anna.club.news(), lambda news: news.results)
    async with on_server(lobby, anna, Open("/chat")) as you:
        await you.do("line", "hi")
        await you.until(lambda: [each.text for each in you.view.block(Chat).lines] == ["hi"])
        await you.open("/results")
        await you.do("game", *you.items)
        await you.do("end")
        assert you.game.position.finished


async def test_the_lobby_leads_to_a_night_that_begins_while_it_is_shown(lobby):
    async with on_server(lobby, await lobby.member("anna"), Open("/lobby")) as you:
        await start_night(lobby)
        await you.until(lambda: "night" in you.items)
        await you.do("night")
        assert "Looking for your next opponent." in you.text


async def test_the_members_are_listed_as_they_come_and_a_page_is_fresh_after_a_game(lobby):
    async with on_server(lobby, await lobby.member("anna"), Open("/members")) as you:
        bob = await lobby.member("bob")
        await you.until(lambda: "member:bob" in you.items)
        await you.do("member:bob")
        assert "Neither" in you.text
        await you.do("challenge")
        await you.do("send")
        await asyncio.gather(
            play(await bob.club.accept()), you.until(lambda: you.board), play_when_begun(you)
        )
        await you.back()
        assert you.address == "/member/bob"
        assert "Neither" not in you.text


async def play_when_begun(you):
    await you.until(lambda: you.board)
    await you.play_out()


async def test_accepting_abandons_no_game_with_other_people(lobby):
    anna, _ = await duel(lobby)
    async with on_server(lobby, anna) as you:
        await (await lobby.member("farid")).club.challenge("anna")
        await you.until(lambda: you.navigator.news.challenger)
        await you.do("accept")
        assert (you.address[:6], you.notice) == (
            "/table",
            "Others are playing with you. Finish this game first.",
        )


async def test_resigning_before_round_3_says_that_it_calls_the_game_off(lobby):
    anna, bob = await lobby.members("anna", "bob")
    await lobby.table(anna, bob, config=LONG)
    async with on_server(lobby, anna) as you:
        await you.do("resign")
        assert "call the game off" in you.board.asked.options[1].label
        await you.do("give_up")
        await you.until(lambda: you.address.startswith("/podium"))
        assert you.game.called_off


async def test_a_question_aside_stands_while_somebody_talks(lobby):
    anna, bob = await duel(lobby)
    async with on_server(lobby, anna) as you:
        await you.do("resign")
        question = you.navigator.question
        await bob.say("wait")
        await you.until(lambda: you.view.block(TableTalk).lines)
        assert (you.navigator.question, type(you.board.asked)) == (question, Ask)


async def test_the_question_before_resigning_stands_while_the_opponent_moves(lobby):
    anna, bob = await duel(lobby)
    async with on_server(lobby, anna) as you:
        while you.game.asks(you.board.moment.seats):
            await you.move()
        await you.do("resign")
        asked, position = you.board.asked, you.game.position
        view = (await until(bob, lambda view: view.update.view.position == position)).update
        await bob.send(Play(position.mover, view.view.choices[0].move, view.revision))
        await you.until(lambda: you.game.position != position)
        assert you.board.asked is asked
        await you.back()
        assert not isinstance(you.board.asked, Ask)


async def test_a_server_poses_no_puzzle_before_its_day(lobby):
    async with on_server(lobby, await lobby.member("anna")) as you:
        await you.navigator.retrace(["/", "/puzzles/2999-01-01/next"])
        assert (you.stack, bool(you.notice)) == (["/"], True)


async def test_a_rematch_against_the_computer_begins_at_once(lobby):
    async with on_server(lobby, await lobby.member("anna"), Open("/table", short_config())) as you:
        await you.play_out()
        await you.do("rematch")
        assert (len(you.stack), you.game.position.finished) == (2, False)


async def test_the_podium_gives_way_when_a_match_goes_on(tmp_path):
    async with lobby_in(tmp_path, ThroughCodec, turn_seconds=1) as lobby:
        anna, bob = await duel(lobby, target=2)
        async with on_server(lobby, anna) as you:
            await bob.send(Resign(1))
            await stage(bob, FinishedView)
            await you.until(lambda: you.address.startswith("/podium"))
            await bob.rematch()
            await bob.ready()
            await you.until(lambda: you.board)
            assert you.game.match.wins == (1, 0)


async def test_a_match_keeps_the_seat_of_a_player_who_is_away(lobby):
    anna, bob = await duel(lobby, target=2)
    await bob.send(Resign(1))
    await stage(bob, FinishedView)
    await anna.disconnect()
    await bob.rematch()
    seats = (await stage(bob, WaitingView)).seats
    tables = (await first((await lobby.member("cleo")).lobby_views())).tables
    assert [(table.names, table.playing) for table in tables] == [(("anna", "bob"), True)]
    assert [(seat.name, seat.away) for seat in seats] == [("anna", True), ("bob", False)]


async def test_whoever_comes_back_to_a_game_with_a_winner_can_skip_to_the_podium(lobby):
    room = await (await lobby.member("anna")).open(LONG)
    await play(room, lambda view: view.races_for_places and view.asks({0}))
    async with on_server(
        lobby, await lobby.member("anna"), Open(f"/join/{room.view.code}", action="arrive")
    ) as you:
        await you.do("finish")
        await you.until(lambda: you.address.startswith("/podium"))


async def test_a_seat_that_is_being_handed_over_is_not_asked_for_a_move(lobby, monkeypatch):
    rooms = await lobby.table(*await lobby.members("anna", "bob"), config=LONG)
    await play_together(rooms, lambda view: view.races_for_places and view.asks({0}))
    arrival = Open(f"/join/{rooms[0].view.code}", action="arrive")
    async with on_server(lobby, await lobby.member("anna"), arrival) as you:
        assert isinstance(await you.asked(), Ask)
        carry = ThroughCodec.request

        async def slowly(transport, request):
            await asyncio.sleep(0.3)
            return await carry(transport, request)

        monkeypatch.setattr(ThroughCodec, "request", slowly)
        await you.do("finish")
        await asyncio.sleep(0.05)
        assert not you.board.asked


async def test_whoever_comes_back_is_told_that_a_bot_moved_and_has_the_chat_that_they_missed(
    lobby, clock
):
    anna, bob = await duel(lobby)
    async with on_server(lobby, anna) as you:
        await you.back()
        await bob.say("hello?")
        await play(bob, lambda view: view.asks({0}))
        await clock.skip(60)
        await until(bob, lambda view: view.update.view.absent)
        await you.do("continue")
        await you.until(lambda: you.navigator.news.announcement)
        assert you.navigator.news.announcement.text.startswith("A bot played for you")
        assert you.view.block(TableTalk).lines[0].text == "hello?"


async def test_whoever_is_in_the_lobby_is_told_of_their_forfeit(lobby, clock):
    anna, bob = await duel(lobby)
    async with on_server(lobby, anna) as you:
        await you.back()
        await play(bob, lambda view: view.asks({0}))
        await clock.skip(60)
        await play(bob)
        await you.until(lambda: you.navigator.news.announcement)
        assert you.navigator.news.announcement.text.startswith(
            "You have forfeited the game that you left"
        )


async def test_the_tutorial_leads_a_newcomer_back_to_the_invitation(lobby):
    table = await (await lobby.member("anna")).open_table(short_config(), RoomOptions())
    invitation = Open(f"/join/{table.view.code}", action="arrive")
    async with on_server(lobby, await lobby.browser("b"), invitation) as you:
        await you.do("name", "Bea", typing=True)
        await you.do("learn")
        await you.back()
        await you.do("go")
        assert [seat.name for seat in you.view.block(Seats).waiting.seats] == ["anna", "Bea"]


async def test_the_first_answer_neither_merges_games_nor_deletes_a_member(lobby):
    anna, bea = await lobby.member("anna"), await lobby.browser("b")
    await bea.rename("Bea")
    await play(room := await bea.open(short_config()))
    await room.leave()
    code = await anna.new_link_code()
    async with on_server(lobby, bea, Open(f"/link/{code}")) as you:
        assert "It has 1 game of its own, as Bea" in you.text
        await you.do(next(iter(you.items)))
        await you.do("settings")
        await you.do("erase")
        await you.do(next(iter(you.items)))
        assert len(lobby.sql("SELECT id FROM members")) == 2
        await you.do("code", code.replace("-", ""))
        await you.do("yes")
    assert (await lobby.browser("b")).me.name == "anna"


async def test_the_code_for_a_device_goes_once_it_is_used(lobby):
    async with on_server(lobby, await lobby.member("anna"), Open("/settings")) as you:
        await you.do("add")
        await (await lobby.browser("phone")).link(you.view.block(SharedCode).code)
        await you.until("Firefox")
