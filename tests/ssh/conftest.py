import pytest

from tests.support.server import server


@pytest.fixture(params=[True, False], ids=["busy", "calm"])
async def host(home, request):
    """A server under load, which animates nothing, and one that is not."""
    async with server(home, busy=request.param) as callers:
        yield callers
