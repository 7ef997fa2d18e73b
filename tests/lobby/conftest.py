"""The lobby's tests speak to it through its client, once for each transport."""

from functools import partial

import pytest

from tests.support.lobby import ThroughCodec, lobby_in

TRANSPORTS = {"direct": lambda service: service, "codec": ThroughCodec}


@pytest.fixture(params=TRANSPORTS)
def start_lobby(request, tmp_path):
    """Call it with any limits. Each lobby that it starts has the same database."""
    return partial(lobby_in, tmp_path, TRANSPORTS[request.param])


@pytest.fixture
async def lobby(start_lobby):
    async with start_lobby() as started:
        yield started
