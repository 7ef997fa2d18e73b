"""Who gets in, the limits, and the host's orders."""

import asyncio
import json
import re

import asyncssh
import pytest

from ddd_tui import __version__
from ddd_tui.bus.problems import ProblemError
from ddd_tui.cli.admin_orders import carry_out
from ddd_tui.config.limits import Limits
from ddd_tui.hosting.screen.driver import LEAVE
from ddd_tui.runtime.addresses import network_of
from ddd_tui.storage.server.folder import ServerFolder
from ddd_tui.text import Translator
from tests.support.lobby import eventually
from tests.support.server import MENU, new_key, server


def turned_away(words):
    return pytest.raises(asyncssh.DisconnectError, match=words)


async def admin(*words):
    """In a thread, since the server in this one has to answer."""
    folder = ServerFolder.of_user()
    order, target = (*words, "")[:2]
    return await asyncio.to_thread(carry_out, folder, Translator(), order, target)


@pytest.mark.parametrize(
    ("limit", "words"), [("max_connections", "full"), ("max_per_address", "one address")]
)
async def test_past_a_limit_on_connections_the_refusal_says_why(home, limit, words):
    async with server(home, busy=None, **{limit: 1}) as host:
        first = await host.connect()
        with turned_away(words):
            await host.connect()
        first.close()
        await eventually(lambda: not host.ssh.connections)
        assert (await host.run("words")).exit_status == 1


def test_an_ipv6_network_counts_as_one_address():
    assert network_of("2001:db8::1") == network_of("2001:db8::2") != network_of("2001:db8:1::1")


async def test_somebody_who_never_logs_in_is_sent_away(home):
    async with server(home, busy=None, login_seconds=0.05) as host:
        reader, writer = await asyncio.open_connection("127.0.0.1", host.port)
        assert b"0.05 seconds to log in" in await reader.read()
        writer.close()


async def test_an_idle_player_is_told_and_their_terminal_restored(home):
    async with server(home, busy=None, idle_seconds=0.4) as host:
        anna = await host.open(then="")
        await anna.until_sent(LEAVE + "You pressed no key for 0.4 seconds")
        await anna.channel.wait_closed()
        assert anna.channel.get_exit_status() == 1


async def test_a_window_is_drawn_only_up_to_the_limit_and_follows_a_resize(home):
    async with server(home, busy=None, max_columns=80, max_rows=24) as host:
        anna = await host.open(term_size=(60_000, 60_000), then="at most 80×24")
        anna.channel.change_terminal_size(60, 20)
        await anna.until("This window is 60×20")
        anna.channel.change_terminal_size(80, 24)
        await anna.until(MENU)
        assert "This window" not in anna.text


async def test_authorized_keys_make_the_server_private_and_are_read_again(home):
    anna, bob = new_key(), new_key()
    (home / "server").mkdir(parents=True)
    listed = home / "server" / "authorized_keys"
    listed.write_bytes(anna.export_public_key())
    async with server(home, busy=None) as host:
        await host.connect(key=anna)
        for stranger in (bob, None):
            with turned_away("private"):
                await host.connect(key=stranger)
        listed.write_bytes(bob.export_public_key())
        await host.connect(key=bob)
        listed.write_text("nonsense")
        with turned_away("private"):
            await host.connect(key=bob)


async def test_the_host_sees_who_is_on_kicks_and_drains(home):
    async with server(home, busy=None) as host:
        key = new_key()
        anna, bob = await host.open("anna", key), await host.open("bob")
        _, first, second, *_ = await admin("who")
        assert [*first.split()[:2], first.split()[-1]] == ["anna", "free", key.get_fingerprint()]
        assert second.split()[-2:] == ["127.0.0.1", "guest"]
        assert await admin("kick", "~bob") == ["1 connection was closed."]
        await bob.until_sent(LEAVE + "The host has closed your connection.")
        with pytest.raises(ProblemError, match="nobody"):
            await admin("kick", "cleo")
        await admin("drain")
        await anna.press("g", "stopped new games")
        await admin("open")
        await anna.press("g", "FINISH")


async def test_bans_by_key_and_by_address_outlast_a_restart(home):
    key = new_key()
    async with server(home, busy=None) as host:
        anna = await host.open("anna", key)
        assert key.get_fingerprint() in (await admin("ban", "anna"))[0]
        await anna.until_sent("You are banned")
    async with server(home, busy=None) as host:
        with pytest.raises(asyncssh.Error):
            await host.run("plain", "other", key)
        await admin("ban", "127.0.0.0/8")
        with turned_away("banned"):
            await host.connect()
        by_key, by_address = (line.split() for line in await admin("bans"))
        assert (by_key[:2], by_address[:2]) == (
            [key.get_fingerprint(), "anna"],
            ["127.0.0.0/8", "-"],
        )
        assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d", " ".join(by_key[2:]))
        await admin("unban", "127.0.0.0/8")
        await admin("unban", "anna")
        assert MENU in (await host.open("anna", key)).text


async def test_an_order_without_the_token_is_not_obeyed(home):
    async with server(home, busy=None) as host:
        path = home / "server" / "admin.json"
        path.write_text(path.read_text().replace('"token": "', '"token": "0'))
        with pytest.raises(ProblemError, match="no_answer"):
            await admin("drain")
        assert not (await host.lobby.status()).draining


async def test_a_member_still_logs_in_where_a_guest_is_banned(home):
    async with server(home) as host:
        await host.open("bela", command="plain", then="Type a number")
        await admin("ban", "~bela")
        assert (await host.run("plain", "anna", new_key(), typed="quit\n")).exit_status == 0
        with pytest.raises(asyncssh.Error):
            await host.run("plain", "bela", typed="quit\n")


async def test_a_banned_address_holds_no_place_while_it_says_nothing(home):
    async with server(home, max_connections=1) as host:
        await admin("ban", "127.0.0.1")
        reader, silent = await asyncio.open_connection("127.0.0.1", host.port)
        await reader.readline()
        await admin("unban", "127.0.0.1")
        assert (await host.run("words")).exit_status == 1
        silent.close()


@pytest.mark.parametrize("order", ["kick", "ban"])
@pytest.mark.parametrize("target", ["anna", "127.0.0.1"])
async def test_a_connection_without_a_session_is_closed_too(home, order, target):
    async with server(home) as host:
        connection = await host.connect("anna", new_key())
        await connection.run("plain", input="quit\n")
        assert "1 connection was closed" in (await admin(order, target))[0]
        await eventually(connection.is_closed)


async def test_a_client_that_stops_answering_is_dropped(home, monkeypatch):
    assert Limits().silence_seconds < Limits().grace_seconds
    monkeypatch.setattr(Limits, "silence_seconds", 0.2)
    async with server(home) as host:
        (await host.connect())._transport.pause_reading()
        await eventually(lambda: not host.ssh.connections)


async def test_the_host_lists_invites_renames_and_forgets_members(home):
    async def order(*words, **operands):
        return await asyncio.to_thread(
            carry_out, ServerFolder.of_user(), Translator(), *words, **operands
        )

    async with server(home) as host:
        await host.open("anna", new_key())
        await host.open("visitor")
        status = json.loads(*await order("status", as_json=True))
        assert (status["version"], status["online"], status["games"]) == (__version__, 2, 0)
        assert 0 <= status["uptime"] < 60
        code, _, command = await order("invite", name="Cili")
        assert command.endswith(f"ssh -p {host.port} 127.0.0.1 link {code}")
        await host.run(f"link {code}", "whoever", new_key())
        await order("rename", "anna", "Panni")
        members = json.loads(*await order("members", as_json=True))["members"]
        assert [member["name"] for member in members] == ["Cili", "Panni"]
        await order("forget", "cili")
        _, row, count = await order("members")
        assert (row.split()[:4], count) == (["Panni", "-", "0", "1"], "1 member.")
