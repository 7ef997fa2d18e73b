"""The lobby's own screens: joining by code, opening a table, and the ratings."""

import pytest
from textual import events

from ddd_tui.bus.room_view import RoomOptions
from ddd_tui.config.address import code_in
from tests.support.lobby import ThroughCodec, lobby_in, short_config
from tests.support.online import online


@pytest.fixture
async def lobby(tmp_path):
    async with lobby_in(tmp_path, ThroughCodec) as opened:
        yield opened


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (" bcd fg ", "bcd fg"),
        ("Come and join today: `ssh -t -p 2222 derby.example join BCDFG`, please.", "BCDFG"),
        ("Cut off? Come back with: ssh -t derby.example join BCDFG-23456", "BCDFG-23456"),
        ("ssh derby.example plain bcdfg23456", "bcdfg23456"),
    ],
)
def test_a_code_is_found_in_a_whole_line(line, code):
    assert code_in(line) == code


async def test_a_pasted_invitation_leads_to_its_table(lobby):
    anna, bob = await lobby.members("anna", "bob")
    room = await bob.open_table(short_config(), RoomOptions(private=True))
    async with online(lobby, anna) as you:
        await you.press("L", "down", "down")
        you.app.post_message(events.Paste(f"ssh -t -p 2222 derby.example join {room.view.code}\n"))
        await you.press("enter")
        assert you.at == "table"


async def test_enter_confirms_a_table_as_it_is_set(lobby):
    async with online(lobby, await lobby.member("anna")) as you:
        await you.press("l", "o", "up", "up", "right", "enter")
        assert [table.rated for table in await lobby.tables()] == [True]


async def test_the_leaderboard_scrolls_through_everybody_and_keeps_ones_own_row(lobby):
    anna = await lobby.member("anna")
    lobby.sql("UPDATE members SET games = 10, mu = 40")
    lobby.sql(
        """WITH RECURSIVE each(n) AS (SELECT 100 UNION SELECT n + 1 FROM each WHERE n < 169)
        INSERT INTO members (guest, name, likeness, mu, sigma, games, wins, seen)
        SELECT 0, 'p' || n, 'p' || n, 25, 5, 9, 0, 0 FROM each"""
    )
    async with online(lobby, anna) as you:
        await you.press("l", "l")
        seen = set(you.text.split())
        for _ in range(5):
            await you.press("pagedown")
            seen |= set(you.text.split())
        assert seen >= {f"p{n}" for n in range(100, 170)}
        assert "71 p169 1400? 9" in you.text
        assert "★ anna 1600 10" in you.text
        await you.press("home", "down", "down")
        assert ("p100" in you.text, "3 p101" in you.text) == (False, True)
