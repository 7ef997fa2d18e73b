"""Slow games, challenges and news, as a member's pages show them."""

import pytest

from ddd_tui.bus.room_view import RoomOptions
from ddd_tui.bus.slow_view import Ending
from ddd_tui.bus.updates import Happened
from ddd_tui.pages.board.slow import since_last_turn
from ddd_tui.pages.news import News
from ddd_tui.pages.page import Open
from tests.support.lobby import lobby_in, short_config
from tests.support.night import standings, start_night
from tests.support.pages import on_server
from tests.support.slow import games_of, movers, play_by_visits, slow_table, visit

SLOW = RoomOptions(days=3)


async def make_it_the_move_of(client, other):
    for game in (await other.club.slow_games()).due:
        await visit(other, game.code)
    assert all(game.your_turn for game in await games_of(client))


async def take_turn(you):
    while True:
        await you.until(lambda: you.board and (you.board.asked or you.view.offer("next_turn")))
        if not you.board.asked:
            return
        await you.move()


async def test_the_menu_leads_through_every_move_with_one_action_each(tmp_path):
    async with lobby_in(tmp_path) as lobby:
        anna, bob = await lobby.members("anna", "bob")
        codes = {await slow_table(anna, bob) for _ in range(3)}
        await make_it_the_move_of(anna, bob)
        async with on_server(lobby, anna) as you:
            await you.until("Your move in 3 games")
            assert next(iter(you.items)) == "slow"
            await you.do("slow")
            for left in ("2 games", "1 game", "No other game"):
                codes.remove(you.address.removeprefix("/table/"))
                await take_turn(you)
                assert "It is bob's move: 3 days left." in you.text
                await you.until(left)
                await you.do("next_turn")
            assert (you.stack, you.notice) == (["/", "/slow"], "")
            assert you.text.count("their move") == 3


async def test_what_happened_since_ones_last_decision_is_played_back(tmp_path):
    async with lobby_in(tmp_path) as lobby:
        people = await lobby.members("anna", "bob", "cleo")
        code = await slow_table(*people, config=short_config(players=3, length=24))
        await play_by_visits(lobby, *people, until=lambda view: view.position.round > 2)
        mover = (await movers(*people))[0]
        left_at = await visit(mover, code)
        await play_by_visits(lobby, *(each for each in people if each is not mover))
        room = (await mover.join(code)).view
        missed = list(since_last_turn(room.update, room.role.seats))
        moved = [each.view.turns[-1] for each in missed if each.happened is Happened.MOVED]
        assert moved[-2:] == list(room.update.view.turns[len(left_at.turns) :])
        assert len(moved) <= 3
        assert missed[-1].view.position == room.update.view.position


async def test_terms_are_chosen_first_and_the_other_side_sees_them_in_the_news(tmp_path):
    async with lobby_in(tmp_path) as lobby:
        anna, bob = await lobby.members("anna", "bob")
        await bob.disconnect()
        async with on_server(lobby, anna, Open("/members")) as you:
            assert "bob, just now" in you.text
            await you.do("member:bob")
            await you.do("challenge")
            assert you.items["days"].options == ("1 day a turn", "3 days a turn", "7 days a turn")
            await you.set("days", "7 days a turn")
            await you.set("rated", "Friendly")
            await you.set("target", "First to 2 wins")
            await you.do("send")
            code = you.address.removeprefix("/slow/")
            async with on_server(lobby, await lobby.member("bob")) as him:
                assert him.address == "/news"
                assert (
                    "anna challenges you to a friendly match to 2 wins, 7 days a turn" in him.text
                )
                await him.do(code)
                await him.do("take")
                assert him.address == f"/table/{code}"
                await him.back()
                assert code not in him.items
            await you.until(lambda: you.address == f"/table/{code}")
        async with on_server(lobby, await lobby.member("bob")) as him:
            assert him.address == "/"


async def test_an_offer_is_on_the_menu_of_others_and_a_guest_is_told_why_not(tmp_path):
    async with lobby_in(tmp_path) as lobby:
        async with on_server(lobby, await lobby.member("anna"), Open("/host")) as you:
            await you.set("turn_seconds", "1 day a turn")
            await you.do("start")
            await you.back()
            assert "offers a slow game" not in you.text
        async with on_server(lobby, await lobby.guest("gus")) as guest:
            assert "anna offers a slow game, 1 day a turn." in guest.text
            await guest.do("join")
            await guest.do("take")
            assert "needs an SSH key" in guest.notice
        async with on_server(lobby, await lobby.member("bob")) as him:
            await him.do("join")
            await him.do("take")
            await him.until(lambda: him.board)


async def test_the_news_leads_to_the_podium_and_that_to_a_new_challenge(tmp_path):
    async with lobby_in(tmp_path) as lobby:
        people = await lobby.members("anna", "bob")
        await slow_table(*people, config=short_config(), days=7, rated=True)
        await play_by_visits(lobby, *people)
        await lobby.flushed()
        ((name,),) = lobby.sql("SELECT name FROM endings JOIN members ON id = member")
        async with on_server(lobby, await lobby.member(name)) as you:
            assert "Your rating: " in you.text
            await you.do("ended:0")
            await you.until(lambda: you.address.startswith("/podium"))
            await you.do("challenge")
            assert you.items["days"].options[you.items["days"].chosen] == "7 days a turn"


async def test_a_blocked_members_lines_go_from_every_chat(tmp_path):
    async with lobby_in(tmp_path) as lobby:
        anna, bob = await lobby.members("anna", "bob")
        code = await slow_table(anna, bob)
        await bob.club.say("Rude")
        await (await bob.join(code)).say("Rude")
        async with on_server(lobby, anna, Open("/")) as you:
            for is_heard in (False, True):
                await you.open("/member/bob")
                await you.do("block")
                await you.until(lambda heard=is_heard: heard != bool(anna.me.blocked))
                for address in ("/chat", "/lobby", f"/slow/{code}"):
                    await you.open(address)
                    await you.loaded()
                    assert ("Rude" in you.text) == is_heard
                    await you.back()


@pytest.mark.parametrize("label", ["Decline", "Block"])
async def test_a_challenge_is_turned_down_on_its_page(tmp_path, label):
    async with lobby_in(tmp_path) as lobby:
        anna, bob = await lobby.members("anna", "bob")
        offer = await bob.club.make_offer(short_config(), SLOW, "anna")
        async with on_server(lobby, anna, Open(f"/slow/{offer.code}")) as you:
            assert you.items.keys().isdisjoint(News.ACTIONS)
            await you.do(next(id_ for id_, item in you.items.items() if item.label == label))
            assert (you.address, you.notice) == ("/", "")
        assert (await bob.club.read_news()).ended[0].how is Ending.DECLINED


async def test_a_night_that_is_days_away_is_told_and_joined_by_nobody(tmp_path):
    async with lobby_in(tmp_path) as lobby:
        await start_night(lobby, delay=8 * 86_400)
        async with on_server(lobby, await lobby.member("anna")) as you:
            assert len(you.items["night"].badge[0].text.split()) == 3  # as in "Jan 8 19:30"
            await you.do("night")
            assert "Come back on the day" in you.text
        assert not (await standings(lobby)).rows
