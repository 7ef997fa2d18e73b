"""The lobby's tests speak to it through its client, once for each transport."""

from contextlib import nullcontext
from functools import partial

import pytest

from tests.support.brokers import nats_server, through_faults, through_nats
from tests.support.lobby import lobby_in
from tests.support.server import needs


@pytest.fixture(scope="session")
def nats_url():
    with nats_server() as server:
        yield server.url


@pytest.fixture(params=["direct", "faults", pytest.param("nats", marks=needs("nats-server"))])
def start_lobby(request, tmp_path):
    """Call it with any limits. Each lobby that it starts has the same database."""
    if request.param == "nats":
        return partial(
            lobby_in, tmp_path, partial(through_nats, request.getfixturevalue("nats_url"))
        )
    return partial(lobby_in, tmp_path, through_faults if request.param == "faults" else nullcontext)


@pytest.fixture
async def lobby(start_lobby):
    async with start_lobby() as started:
        yield started
