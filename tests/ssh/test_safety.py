"""What a client cannot do, and what it cannot do to others."""

import logging
import re
import socket

import asyncssh
import pytest

from ddd_tui.client.lobby import LobbyClient
from ddd_tui.hosting.screen.driver import LEAVE
from ddd_tui.pages.club.lobby import LobbyPage
from tests.support.lobby import eventually
from tests.support.server import LOOPBACK, MENU, new_key


async def test_any_other_command_gets_the_list_of_words(host, tmp_path):
    for command in (f"touch {tmp_path}/made", "scp -t .", "join", "record a b", "plain a b"):
        result = await host.run(command)
        assert (result.exit_status, result.stdout) == (1, "")
        assert all(words in result.stderr for words in ("join CODE", "plain", "record ID"))
    assert not (tmp_path / "made").exists()


async def test_without_a_terminal_the_way_out_is_named(host):
    assert f"ssh -t -p {host.port} {LOOPBACK}" in (await host.run(None)).stderr


async def test_there_is_no_sftp_and_no_forwarding(host, tmp_path):
    connection = await host.connect()
    with socket.create_server((LOOPBACK, 0)) as own:
        for attempt in (
            lambda: connection.open_connection(*own.getsockname()),
            lambda: connection.open_unix_connection(str(tmp_path / "own")),
            lambda: connection.forward_remote_port(LOOPBACK, 0, *own.getsockname()),
            lambda: connection.forward_remote_path(str(tmp_path / "made"), str(tmp_path / "own")),
            connection.start_sftp_client,
        ):
            with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                await attempt()


async def test_offering_somebodys_public_key_does_not_make_one_them(host):
    key = new_key()
    await host.open("anna", key)
    borrowed = asyncssh.load_keypairs([key])[0]
    borrowed.sign = asyncssh.load_keypairs([new_key()])[0].sign
    assert "Welcome, ~anna2" in (await host.open("anna", borrowed)).text


async def test_one_connection_has_one_session(host):
    anna = await host.open()
    with pytest.raises(asyncssh.ChannelOpenError, match="one session"):
        await anna.connection.run("plain")


async def test_stray_bytes_are_ignored_and_a_huge_paste_is_dropped(host):
    anna, bob = await host.open("anna"), await host.open("bob")
    await anna.press(b"\xff\xfe\x1b[99999999u\x1b[48;5000;5000;0;0t", MENU)
    await anna.press("l", "WHO IS HERE")
    await anna.press(b"\x1b[200~" + b"o\r" * 100_000, "That input was dropped")
    await bob.press("l", "WHO IS HERE")
    assert host.lobby.rooms_open == 0
    anna.type(b"x" * (5 << 20))
    await anna.until_sent(LEAVE + "That input was dropped")


async def test_a_client_that_stops_reading_is_cut_off(host, monkeypatch):
    anna = await host.open("anna", window=1024)
    await anna.until("ctrl+c quit")
    monkeypatch.setattr("ddd_tui.ssh.session.MOST_UNSENT", 2000)
    anna.channel.pause_reading()
    anna.type("g")
    await eventually(lambda: not host.ssh.connections)
    assert MENU in (await host.open("bob")).text


async def test_a_crash_ends_one_connection_and_logs_no_secret(host, monkeypatch, caplog):
    def crash(page):
        raise ValueError("the seed is paprika")

    caplog.set_level(logging.INFO, "ddd_tui")
    anna, bob = await host.open("anna"), await host.open("bob")
    monkeypatch.setattr(LobbyPage, "view", crash)
    anna.type("l")
    await anna.until_sent(LEAVE + "Something went wrong")
    await bob.press("g", "FINISH")
    (line,) = [message for message in caplog.messages if message.startswith("crash")]
    assert "error=ValueError" in line
    assert "paprika" not in caplog.text + anna.raw.decode()


async def test_colours_follow_each_clients_own_terminal(host, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    true = await host.open(env={"COLORTERM": "truecolor"})
    extended = await host.open()
    basic = await host.open(term_type="xterm", env={"LANG": "C"})
    depths = [(b"38;2;" in each.raw, b"38;5;" in each.raw) for each in (true, extended, basic)]
    assert depths == [(True, False), (False, True), (False, False)]
    assert basic.raw.isascii()


async def test_a_crash_in_a_screens_worker_is_logged_with_its_place(host, monkeypatch, caplog):
    caplog.set_level(logging.INFO, "ddd_tui")
    anna = await host.open("anna")
    monkeypatch.setattr(LobbyClient, "lobby_views", lambda client: 1 / 0)
    anna.type("l")
    await anna.until_sent("Something went wrong")
    assert re.search(r"crash error=ZeroDivisionError at=\S*,test_safety.py:\d+$", caplog.text, re.M)
