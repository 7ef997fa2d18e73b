import asyncio

import pytest

from ddd_tui.bus.rooms import Terms
from tests.support.hall import clubhouse, eventually, play, play_together, short_config
from tests.support.online import busy_lobby, online, shared_table

LONG = short_config(length=12)


@pytest.fixture
async def club(tmp_path):
    async with clubhouse(tmp_path) as opened:
        yield opened


def type_in(you, *keys):
    """All at once, as keys come over a network."""
    for key in keys:
        you.app.simulate_key(key)


async def test_one_key_looks_for_a_person_and_the_room_shows_who_came(club):
    async with online(club, club.member("anna")) as you:
        type_in(you, "f")
        await you.until("Looking for an opponent")
        type_in(you, "down")
        await you.until("▶ Your word")
        type_in(you, "enter", *"m int", "enter")  # the first Enter must not leave the field
        await you.until("gave a word")
        bob = club.member("bob").seek()
        bob.ready()
        await you.until("bob ready")
        assert bob.room.value.waiting.seal in you.text
        type_in(you, "enter")
        await you.until("FINISH")
        assert club.hall.rooms[bob.room.value.code].sitting.entry.record.seed.words == ("m int",)


async def test_the_lobby_joins_by_code_renames_and_explains_a_refusal(club):
    code = club.member("bob").host(short_config(), Terms(private=True)).room.value.code
    async with online(club, club.member("anna")) as you:
        type_in(you, "l")
        await you.until("bob waiting")
        type_in(you, *["down"] * 4)
        await you.until("▶ Your name")
        type_in(you, *["backspace"] * 4, *"Bob", "enter")
        await you.until("The name Bob is taken")
        type_in(you, "y", "enter")
        await you.until("★ Boby")
        type_in(you, "up")
        await you.until("▶ Join by code")
        type_in(you, *code.lower(), "enter")
        await you.until("Private table")
        type_in(you, "escape")
        await you.until("WHO IS HERE")
        assert len(club.hall.rooms[code].players) == 1


async def test_chat_is_shown_as_typed_plays_no_move_and_can_be_muted(club):
    anna = club.member("anna")
    _, bob = club.table(anna, club.member("bob"), config=LONG)
    async with online(club, anna) as you:
        await you.until("t talk")
        position = you.scene.view.position
        type_in(you, *"tum[/x]", "enter")
        await you.until("anna: um[/x]")
        assert (bob.room.value.chat, you.scene.view.position) == ((("anna", "um[/x]"),), position)
        type_in(you, "m")
        await you.until("The chat is muted")
        bob.say("unheard")
        await you.pilot.pause()
        assert "unheard" not in you.text


async def test_the_table_shows_who_is_away_and_a_key_takes_ones_seat_back(club):
    anna = club.guest("anna")
    mine, bob = club.table(anna, club.member("bob"), config=LONG)
    async with online(club, anna) as you:
        await you.until(f"ssh -t derby.example join {anna.return_code}")
        club.hall.rooms[bob.room.value.code].sitting.clock.cover(frozenset({0}))
        await you.until("a bot is playing for you")
        type_in(you, "x")
        await eventually(lambda: not mine.room.value.covered)
        bob.leave()
        await you.until("bob away")
        type_in(you, "escape")
        await you.until("Your seat is kept")


async def test_from_the_podium_a_rematch_leads_through_the_waiting_room(club):
    anna = club.member("anna")
    visits = club.table(anna, club.member("bob"), config=LONG, rated=True)
    await play_together(visits, lambda view: view.position.winner is not None)
    mine, bob = anna.rejoin(), club.member("bob").rejoin()
    club.hall.rooms[bob.room.value.code].sitting.play_out()
    async with online(club, anna) as you:
        await asyncio.wait_for(play(bob.link), 10)
        await you.until(f"ssh derby.example record {mine.room.value.result.record_id}")
        assert f"Rating {anna.person.points}" in you.text
        type_in(you, "enter")
        await you.until("I am ready")
        bob.stay()
        bob.ready()
        type_in(you, "enter")
        await you.until("FINISH")
        assert [type(screen).__name__ for screen in you.app.screen_stack] == [
            "OnlineMenu",
            "TableScreen",
        ]


async def test_the_lobby_leads_to_the_leaderboard_and_to_a_game_to_watch():
    async with busy_lobby(size=(80, 24)) as you:
        type_in(you, "l")
        await you.until("1 chloe 1864 40 25 2 ★ anna")
        type_in(you, "escape")
        await you.until("GAMES TO WATCH")
        type_in(you, *["down"] * 4, "enter")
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
