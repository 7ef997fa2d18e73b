import argparse
import asyncio
import os
import re
import socket
import subprocess
import sys
from contextlib import asynccontextmanager
from dataclasses import fields

import pytest

from ddd_tui.cli import serve
from ddd_tui.config.limits import Limits
from ddd_tui.storage.server.folder import write_private
from ddd_tui.text import Translator
from tests.support.program import ROOT, run, started
from tests.support.server import LOOPBACK, Callers, new_key

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and permissions")


@asynccontextmanager
async def hosted(home, **streams):
    with started("serve", "--port", 0, **streams) as process:
        greeting = "".join([await asyncio.to_thread(process.stdout.readline) for _ in range(5)])
        callers = Callers(int(re.search(r"ssh -p (\d+) 127.0.0.1\n", greeting)[1]), home)
        try:
            yield process, callers, re.search(r"SHA256:\S+", greeting)[0]
        finally:
            await callers.hang_up()


def refusal(*flags):
    with started("serve", *flags) as process:
        out, err = process.communicate(timeout=30)
    assert (process.returncode, out, len(err.splitlines())) == (1, "", 1)
    return err


@posix
async def test_a_game_survives_kill_9_and_sigterm_says_goodbye(home):
    key = new_key()
    async with hosted(home) as (process, host, fingerprint):
        before = await host.open(key=key, command="plain", then="Type a number")
        assert "already running" in refusal("--port", 0)
        process.kill()
    assert "No server is running" in run("admin", "who").err
    async with hosted(home) as (process, host, same_fingerprint):
        after = await host.open(key=key, command="plain", then="Type a number")
        assert after.raw.split(b"\r\n\r\n")[-1] == before.raw.split(b"\r\n\r\n")[-1]
        guest = await host.open("bob")
        await guest.press("g", "Cut off?")
        assert "2 players are connected." in run("admin", "who").out
        process.terminate()
        await guest.until_sent("Goodbye!")
        await host.hang_up()
        _, log = await asyncio.to_thread(process.communicate)
    assert (process.returncode, same_fingerprint) == (0, fingerprint)
    assert b"\x1b[?1049l\x1b[?25h" in guest.raw
    assert all(re.fullmatch(r"\S+ [a-z-]+( \w+=\S+)*", line) for line in log.splitlines()), log
    assert re.search(rb"join (\S{11})", guest.raw)[1].decode() not in log
    for name in ("", "host_key", "server.sqlite3"):
        assert (home / "server" / name).stat().st_mode & 0o077 == 0


def test_a_taken_port_gets_a_clear_message():
    with socket.create_server((LOOPBACK, 0)) as taken:
        assert "is in use" in refusal("--port", taken.getsockname()[1])


def test_a_taken_web_port_names_its_own_flag():
    with socket.create_server((LOOPBACK, 0)) as taken:
        assert "with --web-port" in refusal("--port", 0, "--web-port", taken.getsockname()[1])


def test_an_address_for_browsers_that_is_not_this_computers_names_its_own_flag():
    assert "Use --web-host" in refusal("--port", 0, "--web-port", 0, "--web-host", "192.0.2.7")


def test_without_the_web_extra_the_flag_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "aiohttp", None)
    status, _, err = run("serve", "--web-port", 0)
    assert (status, "--python .venv install '.[web]'" in err) == (1, True)


def test_a_server_for_ssh_alone_needs_nothing_of_the_web_extra():
    code = (
        "import sys, ddd_tui.cli.server.role_all, ddd_tui.cli.server.process; print(*sys.modules)"
    )
    assert "aiohttp" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--public-url https://derby.example.org", "add --web-port"),
        ("--trusted-proxy 127.0.0.1", "add --web-port"),
        ("--web-host 127.0.0.1", "add --web-port"),
        ("--web-port 0 --public-url derby.example.org", "a site's address"),
        ("--web-port 0 --public-url https://example.org/derby", "without a path"),
        ("--web-port 0 --trusted-proxy nginx", "an address or a network"),
    ],
)
def test_a_wrong_flag_for_browsers_says_what_it_takes(flags, words):
    status, _, err = run("serve", *flags.split())
    assert (status, words in err) == (2, True)


@pytest.mark.parametrize(
    ("flags", "most"),
    [
        ("", 120),
        ("--max-connections 60", 45),
        ("--max-connections 2", 1),
        ("--max-connections 60 --max-per-address 60", 60),
    ],
)
def test_one_address_can_fill_a_server_only_if_its_host_says_so(flags, most):
    serve.describe(parser := argparse.ArgumentParser(), Translator())
    assert serve.limits_of(parser.parse_args(flags.split())).max_per_address == most


def test_an_unreadable_host_key_gets_a_clear_message_and_is_left_alone(home):
    (home / "server").mkdir(parents=True)
    (home / "server" / "host_key").write_text("nonsense")
    assert "not a private key" in refusal("--port", 0)
    assert (home / "server" / "host_key").read_text() == "nonsense"


def test_a_list_of_keys_that_was_asked_for_must_be_there(home):
    assert "nowhere" in refusal("--port", 0, "--authorized-keys", home / "nowhere")


@posix
def test_a_folder_that_the_host_made_becomes_private_and_may_list_no_key_yet(home):
    (home / "server").mkdir(parents=True)
    (home / "server").chmod(0o755)
    (home / "server" / "authorized_keys").write_text("# the club\n")
    with started("serve", "--port", 0) as process:
        assert "Only those whom you invite" in "".join(process.stdout.readline() for _ in range(5))
    assert (home / "server").stat().st_mode & 0o077 == 0


@posix
async def test_players_get_in_and_the_server_stops_while_the_logs_terminal_is_stopped(home):
    import termios

    master, slave = os.openpty()
    async with hosted(home, stderr=slave) as (process, host, _):
        termios.tcflow(slave, termios.TCOOFF)  # as Ctrl+S does
        assert "Type a number" in (await host.run("plain", typed="quit\n")).stdout
        process.terminate()
        assert await asyncio.to_thread(process.wait, 30) == 0
    os.close(master)
    os.close(slave)


@posix
def test_a_private_file_is_synced_and_then_its_folder(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.fstat(file).st_ino))
    write_private(tmp_path / "key", b"secret")
    assert synced == [(tmp_path / "key").stat().st_ino, tmp_path.stat().st_ino]


@pytest.mark.parametrize("flag", ["--port=70000", "--max-columns=10", "--idle-seconds=nan"])
def test_a_flag_out_of_range_is_wrong_usage(flag):
    status, _, err = run("serve", flag)
    assert (status, "this must be a" in err) == (2, True)


def test_the_hosting_page_states_every_limit_with_its_default():
    page = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    rows = [f"| `--{limit.name.replace('_', '-')}` | {limit.default} |" for limit in fields(Limits)]
    assert [row for row in rows if row not in page] == []


def test_playing_at_home_imports_nothing_of_the_server():
    code = "import sys, ddd_tui.cli.home, ddd_tui.ui.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    servers = (
        "aiohttp",
        "asyncssh",
        "openskill",
        "sqlite3",
        "cattrs",
        "ddd_tui.ssh",
        "ddd_tui.lobby",
        "ddd_tui.pages.club",
    )
    assert [name for name in loaded if name.startswith(servers)] == []
