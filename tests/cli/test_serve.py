import asyncio
import re
import socket
import subprocess
import sys
from contextlib import asynccontextmanager
from dataclasses import fields

import pytest

from ddd_tui.config.limits import Limits
from tests.support.program import ROOT, run, started
from tests.support.server import LOOPBACK, Callers, new_key

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and permissions")


@asynccontextmanager
async def hosted(home):
    with started("serve", "--port", 0) as process:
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


@pytest.mark.parametrize(
    ("name", "words"), [("host_key", "not a private key"), ("authorized_keys", "no public key")]
)
def test_an_unreadable_key_gets_a_clear_message_and_is_left_alone(home, name, words):
    (home / "server").mkdir(parents=True)
    (home / "server" / name).write_text("nonsense")
    assert words in refusal("--port", 0)
    assert (home / "server" / name).read_text() == "nonsense"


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
        "asyncssh",
        "openskill",
        "sqlite3",
        "cattrs",
        "ddd_tui.ssh",
        "ddd_tui.lobby",
        "ddd_tui.ui.screens.online",
    )
    assert [name for name in loaded if name.startswith(servers)] == []
