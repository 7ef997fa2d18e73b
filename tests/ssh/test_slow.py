"""The words for slow games, as a script uses them."""

import json
import time
from datetime import datetime

import pytest

from tests.support.lobby import eventually
from tests.support.server import MENU, new_key, server
from tests.support.slow import DAY

KEYS = {"anna": new_key(), "bob": new_key()}


async def told(callers, name, command, typed="", status=0):
    done = await callers.run(command, name, KEYS.get(name), typed)
    assert done.exit_status == status, done.stderr
    return done.stderr if status else done.stdout


async def turns(callers, name):
    return json.loads(await told(callers, name, "turns --json"))


async def test_a_whole_game_by_commands(tmp_path):
    async with server(tmp_path) as callers:
        assert await told(callers, "bob", "turns") == await told(callers, "guest", "turns") == ""
        assert callers.lobby.sql("SELECT * FROM members") == []
        await told(callers, "bob", "menu")
        assert "a rated duel, 7 days" in await told(
            callers, "anna", "challenge --days=7 bob --rated"
        )
        seen = callers.lobby.sql("SELECT seen FROM members WHERE name = 'bob'")
        assert await told(callers, "bob", "turns") == "1 challenge waits for you.\n"
        waiting = {"from": "anna", "days": 7, "rated": True}
        assert await turns(callers, "bob") == {"games": [], "challenges": [waiting]}
        assert callers.lobby.sql("SELECT seen FROM members WHERE name = 'bob'") == seen
        assert "Since you were here" not in await told(callers, "bob", "menu")
        begun = await told(callers, "bob", "accept Anna")
        (game,) = (await turns(callers, "bob"))["games"]
        assert list(game) == ["code", "against", "your_turn", "deadline"]
        assert (game["code"] in begun, game["against"]) == (True, ["anna"])
        deadline = datetime.fromisoformat(game["deadline"]).timestamp()
        assert deadline == pytest.approx(time.time() + 7 * DAY, abs=60)
        mover, other = ("bob", "anna") if game["your_turn"] else ("anna", "bob")
        assert await told(callers, mover, "turns") == "Your move in 1 game.\n"
        early = await told(callers, other, f"plain {game['code']}", "say gg\n1\n")
        assert callers.lobby.sql("SELECT text FROM game_chat") == [("gg",)]
        assert early.endswith(f"It is {mover}'s move: 7 days left. You need not wait here.\n")
        for _ in range(400):
            said = await told(callers, mover, f"plain {game['code']}", "1\n" * 30)
            if "The game is over" in said:
                break
            assert said.endswith("You need not wait here.\n")
            mover, other = other, mover
        assert await turns(callers, other) == {"games": [], "challenges": []}
        assert len(callers.lobby.sql("SELECT 1 FROM members WHERE games")) == 2


async def test_each_refusal_says_what_to_do(tmp_path, clock):
    async with server(tmp_path) as callers:
        await told(callers, "bob", "menu")
        for name, command, words in [
            ("anna", "challenge zed", "lists everybody"),
            ("anna", "challenge bob --days 2", "1, 3 or 7"),
            ("anna", "challenge bob --days", "1, 3 or 7"),
            ("anna", "challenge", "challenge NAME"),
            ("anna", "challenge bob --fast", "challenge NAME"),
            ("anna", "turns now", "turns [--json]"),
            ("anna", "accept bob", "challenge bob"),
            ("guest", "challenge bob", "ssh-keygen"),
        ]:
            assert words in await told(callers, name, command, status=1)
        await told(callers, "anna", "challenge bob")
        assert await told(callers, "bob", "decline anna") == "You have declined.\n"
        await told(callers, "anna", "challenge bob")
        await clock.skip(7 * DAY + 60)
        await eventually(lambda: not callers.lobby.sql("SELECT 1 FROM offers"))
        assert "lapsed" in await told(callers, "bob", "accept anna", status=1)


async def test_the_news_waits_while_somebody_only_reconnects(tmp_path, clock):
    async with server(tmp_path) as callers:
        (await callers.open("bob", KEYS["bob"])).connection.abort()
        await eventually(lambda: not callers.lobby.connections)
        await told(callers, "anna", "challenge bob")
        back = await callers.open("bob", KEYS["bob"], then="1 challenge")
        assert MENU in back.text
        back.type("q")
        await eventually(lambda: not callers.lobby.connections)
        arrived = await callers.open("bob", KEYS["bob"], then="Since you were here")
        await arrived.press("\r", "3 days a turn")
        await arrived.press("\r", "FINISH")
