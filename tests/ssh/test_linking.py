"""`ssh HOST link`, and who gets into a private server by a code."""

import asyncssh
import pytest

from ddd_tui.bus.admin_requests import Invite
from ddd_tui.bus.identity import Identity
from ddd_tui.hosting.privacy import permit_for
from tests.support.lobby import browser_of
from tests.support.server import LOOPBACK, new_key, server


async def code_for(callers, name, key):
    done = await callers.run("link", name, key)
    assert done.exit_status == 0
    return done.stdout.splitlines()[0]


async def name_of(callers, login, key):
    done = await callers.run("menu", login, key)
    return done.stdout.partition("You are ")[2].partition(".")[0] or done.stderr


def list_keys(home, *lines):
    (home / "server").mkdir(exist_ok=True)
    (home / "server" / "authorized_keys").write_text("".join(lines))


def line_of(key):
    return key.export_public_key().decode()


async def test_a_second_key_is_told_how_to_link_and_then_is_the_same_member(tmp_path):
    async with server(tmp_path) as callers:
        first, second = new_key(), new_key()
        code = await code_for(callers, "anna", first)
        told = (await callers.run("menu", "anna", second)).stdout
        assert "anna is taken, so this key plays as anna2" in told
        assert f"ssh -p {callers.port} {LOOPBACK} link" in told
        assert (await callers.run(f"link {code}", "anna", second)).exit_status == 0
        assert await name_of(callers, "whoever", second) == "anna"
        again = await callers.run(f"link {code}", "bob", new_key())
        assert (again.exit_status, again.stdout) == (1, "")
        assert "wrong, used or too old" in again.stderr
        assert "ssh-keygen" in (await callers.run("link")).stderr


async def test_a_key_with_games_is_asked_first(tmp_path):
    async with server(tmp_path) as callers:
        first, second = new_key(), new_key()
        await callers.run("plain", "laptop", second, typed="1\n1\n")
        code = await code_for(callers, "anna", first)
        asked = await callers.run(f"link {code}", "laptop", second, typed="yes\n")
        assert asked.exit_status == 1
        assert "It has 1 game of its own" in asked.stderr
        assert await name_of(callers, "laptop", second) == "laptop"
        agreeing = asked.stderr.split(LOOPBACK)[-1]
        assert (await callers.run(agreeing, "laptop", second)).exit_status == 0
        assert await name_of(callers, "laptop", second) == "anna"


async def test_an_invitation_lets_one_key_into_a_private_server_for_good(tmp_path):
    anna, cili, stranger = new_key(), new_key(), new_key()
    list_keys(tmp_path, line_of(anna))
    async with server(tmp_path) as callers:
        code = (await callers.lobby.transport.request(Invite())).code
        for command in ("plain", "link", "record x", "link BBBBB-BBBBB"):
            done = await callers.run(command, "eve", stranger)
            assert (done.exit_status, done.stdout) == (1, "")
        assert callers.lobby.sql("SELECT name FROM members") == []
        assert (await callers.run(f"link {code}", "cili", cili)).exit_status == 0
        with pytest.raises(asyncssh.Error, match="private"):
            await callers.connect("eve", stranger)
    async with server(tmp_path) as callers:
        assert await name_of(callers, "cili", cili) == "cili"


async def test_an_open_invitation_does_not_keep_a_member_from_their_second_key(tmp_path):
    spare, listed = new_key(), new_key()
    list_keys(tmp_path, line_of(listed))
    async with server(tmp_path) as callers:
        assert await name_of(callers, "anna", listed) == "anna"
        await callers.lobby.transport.request(Invite())
        async with asyncssh.connect(
            LOOPBACK, callers.port, username="anna", client_keys=[spare, listed],
            known_hosts=None, agent_path=None, config=None,
        ) as connection:  # fmt: skip
            assert "You are anna." in (await connection.run("menu", input="quit")).stdout


async def test_a_linked_device_is_let_in_only_as_far_as_the_key_that_linked_it(tmp_path):
    anna, laptop = new_key(), new_key()
    list_keys(tmp_path, line_of(anna))
    async with server(tmp_path) as callers:
        context, phone = callers.ssh.server, Identity(LOOPBACK, browser_of("phone"))
        await callers.run(f"link {await code_for(callers, 'anna', anna)}", "anna", laptop)
        code = await code_for(callers, "anna", laptop)
        assert (await permit_for(phone, context.keys, context.lobby)).only_to_link
        await (await callers.lobby.connect(phone)).link(code)
        for options, gets_in in (("", True), ('from="192.0.2.1" ', False), ("no-pty ", False)):
            list_keys(tmp_path, options + line_of(anna))
            assert bool(await permit_for(phone, context.keys, context.lobby)) == gets_in
        assert await name_of(callers, "anna", laptop) == "anna"
        list_keys(tmp_path, line_of(new_key()))
        with pytest.raises(asyncssh.Error, match="private"):
            await callers.connect("anna", laptop)
