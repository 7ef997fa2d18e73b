import pytest
from textual import events

from ddd_tui.bus.commands import PlayOut
from ddd_tui.bus.room_view import FinishedView, RoomOptions
from ddd_tui.config.limits import Limits
from ddd_tui.engine import read_record
from tests.support import tour
from tests.support.lobby import (
    ThroughCodec,
    lobby_in,
    play,
    play_together,
    short_config,
    until,
)
from tests.support.online import busy_lobby, online, shared_table

LONG = short_config(length=12)


@pytest.fixture
async def lobby(tmp_path):
    async with lobby_in(tmp_path, ThroughCodec) as opened:
        yield opened


async def test_one_key_looks_for_a_person_and_the_room_shows_who_came(lobby):
    async with online(lobby, await lobby.member("anna")) as you:
        you.type_ahead("f")
        await you.until("Looking for an opponent")
        await you.press("d")
        shown = you.text
        you.type_ahead("down")
        await you.until("▶ Your word")
        you.type_ahead("enter", *"m int", "enter")  # the first Enter must not leave the field
        await you.until("gave a word")
        bob = await (await lobby.member("bob")).find_opponent()
        await bob.ready()
        await you.until("bob ready")
        assert bob.view.stage.seal in shown
        you.type_ahead("enter")
        await you.until("FINISH")
        assert read_record(lobby.sql("SELECT header FROM games")[0][0]).seed.words == ("m int",)


async def test_the_lobby_joins_by_code_renames_and_explains_a_refusal(lobby):
    bob = await (await lobby.member("bob")).open_table(short_config(), RoomOptions(private=True))
    async with online(lobby, await lobby.member("anna")) as you:
        you.type_ahead("l")
        await you.until("bob waiting")
        you.type_ahead(*["down"] * 7)
        await you.until("▶ Your name")
        you.type_ahead(*["backspace"] * 4, *"Bob", "enter")
        await you.until("The name Bob is taken")
        you.type_ahead("y", "enter")
        await you.until("★ Boby")
        you.type_ahead(*["up"] * 4)
        await you.until("▶ Join by code")
        you.type_ahead(*bob.view.code.lower(), "enter")
        await you.until("Private table")
        you.type_ahead("escape")
        await you.until("WHO IS HERE")
        await until(bob, lambda view: view.company)
        await until(bob, lambda view: not view.company)
        assert bob.view.code.lower() not in you.text


async def test_chat_is_shown_as_typed_plays_no_move_and_can_be_muted(lobby):
    anna = await lobby.member("anna")
    mine, bob = await lobby.table(anna, await lobby.member("bob"), config=LONG)
    await play_together([mine, bob], lambda view: view.asks(frozenset({0, 1})))
    async with online(lobby, anna) as you:
        await you.until("t talk")
        position = you.scene.view.position
        you.type_ahead(*"tum[/x]", "enter")
        await you.until("anna: um[/x]")
        heard = await until(bob, lambda view: view.chat)
        assert ([line.text for line in heard.chat], you.scene.view.position) == (
            ["um[/x]"],
            position,
        )
        you.type_ahead("m")
        await you.until("The chat is muted")
        await bob.say("unheard")
        await you.pilot.pause()
        assert "unheard" not in you.text


async def test_the_table_shows_who_is_away_and_a_key_takes_ones_seat_back(lobby, clock):
    anna = await lobby.guest("anna")
    mine, bob = await lobby.table(anna, await lobby.member("bob"), config=LONG)
    async with online(lobby, anna) as you:
        await you.until(f"ssh -t derby.example join {anna.me.return_code}")
        await play(bob, lambda view: view.asks(mine.view.role.seats))
        await clock.skip(Limits().turn_seconds)
        await you.until("a bot is playing for you")
        you.type_ahead("x")
        await until(bob, lambda view: view.update.view.absent)
        await until(bob, lambda view: not view.update.view.absent)
        await bob.leave()
        await you.until("bob away")
        you.type_ahead("escape")
        await you.until("Your seat is kept")


async def test_from_the_podium_a_rematch_leads_through_the_waiting_room(lobby):
    anna = await lobby.member("anna")
    mine, bob = await lobby.table(anna, await lobby.member("bob"), config=LONG, rated=True)
    await play_together([mine, bob], lambda view: view.position.winner is not None)
    await mine.send(PlayOut())
    async with online(lobby, anna) as you:
        await play(bob)
        result = (await until(bob, lambda view: isinstance(view.stage, FinishedView))).stage.result
        await you.until(f"ssh derby.example record {result.record_id}")
        await you.until("ACCURACY")
        await tour.debriefed(you)
        assert {"anna", "bob"} <= set(you.text[you.text.index("ACCURACY") :].split())
        assert len((await anna.progress()).grades) == 1
        best = (await anna.leaderboard()).rows
        assert f"Rating {next(row.points for row in best if row.name == 'anna')}" in you.text
        you.type_ahead("enter")
        await you.until("I am ready")
        await bob.rematch()
        await bob.ready()
        you.type_ahead("enter")
        await you.until("FINISH")


async def test_the_lobby_leads_to_the_leaderboard_and_to_a_game_to_watch():
    async with busy_lobby(size=(80, 24)) as you:
        you.type_ahead("l")
        await you.until("1 chloe 1864 40 25 2 ★ anna")
        you.type_ahead("escape")
        await you.until("GAMES TO WATCH")
        you.type_ahead(*["down"] * 10, "enter")
        await you.until("rated · 2 watching")
        assert "h hint" not in you.text


@pytest.mark.parametrize("staged", [busy_lobby, shared_table])
async def test_the_staged_pictures_are_the_same_every_time(staged):
    pictures = []
    for _ in range(2):
        async with staged() as you:
            pictures.append(you.lines)
    assert pictures[0] == pictures[1]
    assert "…" not in "".join(pictures[0])


async def test_the_chat_shows_how_much_of_a_line_is_used():
    async with shared_table((80, 24)) as you:
        await you.press("t")
        you.app.post_message(events.Paste("x" * 70))
        await you.until("60/60")
