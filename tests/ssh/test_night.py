"""A club night through the server's own commands."""

import asyncio
import re
from dataclasses import replace

from ddd_tui.bus.admin_requests import SetDraining, StopNight
from ddd_tui.client.lobby import LobbyClient
from tests.support.lobby import eventually
from tests.support.night import standings, start_night
from tests.support.server import new_key, server


async def piped(host, name, command="night", key=None):
    return await host.open(name, key, command, then="", term_type=None)


async def test_a_pipe_plays_until_the_night_ends_and_gets_the_standings(tmp_path):
    async with server(tmp_path, input_rate=100_000) as host:
        for command in ("night", "standings"):
            refused = await host.run(command)
            assert (refused.exit_status, refused.stdout) == (1, "")
            assert refused.stderr.startswith("There is no club night yet.")
        await start_night(host.lobby)
        players = [await piped(host, name, key=new_key()) for name in ("anna", "bence")]
        for player in players:
            player.type("standings\n" + "1\n" * 500)
            await player.until_sent("Your next game is starting.")
        await host.lobby.transport.request(StopNight())
        for player in players:
            await asyncio.wait_for(player.channel.wait_closed(), 20)
            assert player.channel.get_exit_status() == 0
            assert player.raw.count(b" wins the night with 2 points.") == 1
            assert b"your last game" in player.raw
        assert "Place 1: " in (await host.run("standings")).stdout


async def test_waiting_is_not_idling_and_a_guest_comes_back_by_code(tmp_path):
    async with server(tmp_path, idle_seconds=0.4) as host:
        await start_night(host.lobby, delay=600)
        wall = await host.open("wall", command="standings", then="Nobody has joined yet")
        wall.type("\r\x1b")
        guest = await piped(host, "mo")
        await guest.until_sent("You are in.")
        await wall.until("~mo")
        await asyncio.sleep(0.5)
        guest.type("pause\n")
        await guest.until_sent("You have paused.")
        assert host.lobby.connections == 1  # the projector is not among those who are on
        guest.type("quit\n")
        await eventually(lambda: not host.lobby.connections)
        await guest.until_sent(" plain ")
        code = re.findall(r"\w{5}-\w{5}", guest.raw.decode())[-1]
        await host.open("other", command=f"join {code}", then="You are in.")
        assert [row.name for row in (await standings(host.lobby)).rows] == ["~mo"]
        assert not wall.channel.is_closing()


async def test_ctrl_c_leaves_while_a_request_waits_for_the_lobby(tmp_path, monkeypatch):
    back, ask = asyncio.Event(), LobbyClient.ask

    async def out_of_reach(client, request):
        client.me = replace(client.me, reconnecting=True)
        client._changes.publish(client.me)
        await back.wait()
        return await ask(client, request)

    async with server(tmp_path) as host:
        anna = await host.open("anna", new_key())
        monkeypatch.setattr(LobbyClient, "ask", out_of_reach)
        await anna.press("g", "Reconnecting")
        anna.type("\x03")
        await asyncio.wait_for(anna.channel.wait_closed(), 4)
        back.set()
        await eventually(lambda: not host.lobby.connections)


async def test_the_line_menus_tell_of_a_night_and_a_refused_accept_does_not_pause_it(tmp_path):
    async with server(tmp_path) as host:
        anna = await piped(host, "anna", "menu", new_key())
        anna.type("4\n")
        await anna.until_sent("Past nights")
        await start_night(host.lobby)
        await anna.until_sent("Type night to join.")
        anna.type("night\n")
        await anna.until_sent("Looking for your next opponent.")
        await (await host.lobby.member("bence")).club.challenge("anna")
        await anna.until_sent("bence challenges you")
        await host.lobby.transport.request(SetDraining(True))
        anna.type("accept\nstandings\n")
        await anna.until_sent("Place 1: anna")
        assert (await standings(host.lobby)).rows[0].activity == "waiting"
