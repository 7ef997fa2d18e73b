"""This fails if asyncssh moves the private part that the server reads."""

from unittest.mock import patch

from ddd_tui.ssh import internals
from tests.support.server import server


async def test_output_that_tcp_has_not_taken_is_counted(home):
    async with server(home) as host:
        await host.open(command="plain", then="Type a number")
        (connection,) = host.ssh.connections
        with patch.object(connection._ssh._transport, "get_write_buffer_size", lambda: 7):
            assert internals.unsent_bytes(connection._session._channel) == 7
