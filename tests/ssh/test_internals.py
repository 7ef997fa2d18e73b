"""These fail if asyncssh moves the undocumented parts that the server uses."""

from unittest.mock import patch

import pytest

from ddd_tui.ssh import internals
from ddd_tui.storage.server.folder import write_private
from tests.support.server import LOOPBACK, needs, new_key, server


async def test_output_that_tcp_has_not_taken_is_counted(home):
    async with server(home) as host:
        await host.open(command="plain", then="Type a number")
        (connection,) = host.ssh.connections
        with patch.object(connection._ssh._transport, "get_write_buffer_size", lambda: 7):
            assert internals.unsent_bytes(connection._session._channel) == 7


@needs("ssh")
@pytest.mark.parametrize(
    ("login", "name"),
    [("anna🎲", "anna"), ("علي2", "علي2"), ("ⵣⵉⵔⵉ", "ⵣⵉⵔⵉ"), ("x" * 2000, "x" * 15)],
    ids=["emoji", "arabic", "tifinagh", "long"],
)
async def test_any_login_name_gets_in_with_a_key_or_without(home, login, name):
    async with server(home) as host:
        write_private(home / "key", new_key().export_private_key())
        options = ("StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "IdentitiesOnly=yes")
        ssh = ("ssh", "-F", "none", *(f"-o{each}" for each in options), "-i", home / "key")
        for way in ("keyboard-interactive", "publickey"):
            where = ("-p", host.port, "-l", login, LOOPBACK, "plain")
            client = await host.program(*ssh, f"-oPreferredAuthentications={way}", *where)
            await client.until_sent("Type a number")
        assert [each.name for each in (await host.lobby.status()).sessions] == [f"~{name}", name]
