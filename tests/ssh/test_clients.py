"""Real SSH clients."""

import asyncio
import re

import pytest

from ddd_tui.engine import read_record
from ddd_tui.hosting.screen.driver import LEAVE, MOUSE_OFF
from tests.support.lobby import eventually
from tests.support.server import LOOPBACK, MENU, needs, new_key, openssh, press_enter_until, server

DOWN, LEFT, ENTER = "\x1b[B", "\x1b[D", "\r"
HAND = slice(16, 21)  # the rows with the pool, the roll and the choices


def as_guest(host, name):
    return openssh(host, name, "PubkeyAuthentication=no")


def dropbear(host, name):
    return ("dbclient", "-y", "-y", "-t", "-p", host.port, f"{name}@{LOOPBACK}")


def putty(host, name):
    options = (
        "-batch",
        "-t",
        "-noagent",
        "-noshare",
        "-no-antispoof",
        "-hostkey",
        host.fingerprint,
    )
    return ("plink", *options, "-P", host.port, f"{name}@{LOOPBACK}")


@needs("ssh")
async def test_a_shared_game_to_its_end_through_openssh_with_a_drop_and_a_return(home, tmp_path):
    identity = tmp_path / "identity"
    new_key().write_private_key(identity)
    identity.chmod(0o600)
    async with server(home) as host:
        anna = await host.program(*openssh(host, "anna", f"IdentityFile={identity}"))
        await anna.until("Welcome, anna.")
        await anna.press("l", "WHO IS HERE")
        await anna.press("o", "Who can join")
        await anna.press(DOWN * 2 + LEFT * 2, "8 spaces")
        await anna.press("\x1b[A" * 2, "▶ Open the table")
        await anna.press(ENTER, "Check the dice")
        bob = await host.program(
            *as_guest(host, "bob"), "join", re.search(r"join (\w+)", anna.text)[1]
        )
        await anna.until("~bob")
        await bob.until("Check the dice")
        await bob.press("d", "Dice seal")
        seal = re.search("[0-9a-f]{64}", bob.text)[0]
        await anna.press(ENTER, "FINISH")

        await press_enter_until(lambda: "Where do they go?" in bob.text, [bob, anna])
        await bob.until("Cut off?")
        code, hand = re.search(r"join (\S+)", bob.text)[1], bob.lines[HAND]
        await bob.kill()
        await anna.until("~bob is away")
        bob = await host.program(*as_guest(host, "somebody"), "join", code)
        await eventually(lambda: bob.lines[HAND] == hand, lambda: "\n".join(hand + bob.lines))

        await press_enter_until(
            lambda: all("Record:" in each.text for each in (anna, bob)), [anna, bob]
        )
        printed = await host.run(re.search(r"record \w+", bob.text)[0])
        record = read_record(printed.stdout, check_seed=True)
        assert [player.name for player in record.players] == ["anna", "~bob"]
        assert (record.position.finished, record.seed.seal) == (True, seal)
        assert record.seed.secret.encode() not in anna.raw + bob.raw


@needs("ssh")
async def test_input_that_is_sent_with_the_command_is_not_lost(home):
    async with server(home) as host:
        command = [str(word) for word in as_guest(host, "bob") if word != "-t"]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
        process = await asyncio.create_subprocess_exec(*command, "plain", **pipes)
        out, _ = await asyncio.wait_for(process.communicate(b"nonsense\n"), 20)
        assert (process.returncode, b'"nonsense"' in out) == (0, True)


@pytest.mark.parametrize(
    "client",
    [
        pytest.param(as_guest, marks=needs("ssh")),
        pytest.param(dropbear, marks=needs("dbclient")),
        pytest.param(putty, marks=needs("plink")),
    ],
)
async def test_a_guest_plays_and_leaves_a_clean_terminal(home, client):
    async with server(home) as host:
        guest = await host.program(*client(host, "bob"))
        await guest.until(MENU)
        await guest.press("g", "FINISH")
        await press_enter_until(lambda: "Round 3" in guest.text, [guest])
        guest.type("\x03")
        await guest.until_sent(MOUSE_OFF + LEAVE + "Come back to your game with:\r\nssh")
        assert await guest.process.wait() == 0
