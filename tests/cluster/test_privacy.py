"""The lobby says whether a cluster is private, whatever its front ends have."""

import asyncio

import asyncssh
import pytest

from scripts.cluster_processes import cluster_in, port_of
from tests.support.server import Callers, needs, new_key

pytestmark = needs("nats-server")
ANNA, BOB, STRANGER = new_key(), new_key(), new_key()


@pytest.fixture
def cluster(tmp_path):
    with cluster_in(tmp_path) as started:
        started.broker()
        yield started


def key_file(folder, key):
    (folder / "server").mkdir(parents=True, exist_ok=True)
    (path := folder / "server" / "authorized_keys").write_bytes(key.export_public_key())
    return path


async def front_in(cluster, folder):
    front = cluster.front(0, DDD_TUI_HOME=str(folder))
    await asyncio.to_thread(front.wait_for, "lobby-reached")
    return front


async def let_in(front, home):
    """Of Anna, Bob, a stranger and a guest."""
    callers, admitted = Callers(await asyncio.to_thread(port_of, front), home), []
    for key in (ANNA, BOB, STRANGER, None):
        try:
            await callers.connect("somebody", key)
            admitted.append(key)
        except asyncssh.DisconnectError:
            pass
    await callers.hang_up()
    return admitted


async def test_a_front_end_without_the_file_has_the_lobbys_keys(cluster, tmp_path, home):
    listed = key_file(tmp_path / "elsewhere", ANNA)
    cluster.lobby("--authorized-keys", listed)
    front = await front_in(cluster, tmp_path / "front")
    assert await let_in(front, home) == [ANNA]
    listed.write_bytes(BOB.export_public_key())
    assert await let_in(front, home) == [BOB]


async def test_a_file_on_one_front_end_closes_them_all_for_good(cluster, tmp_path, home):
    key_file(tmp_path / "old", ANNA)
    lobby = cluster.lobby()
    old, bare = [await front_in(cluster, tmp_path / name) for name in ("old", "bare")]
    told = await asyncio.to_thread(old.wait_for, r"authorized-keys-on-front .* move_to_lobby=(\S+)")
    assert told[1] == str(cluster.home / "server" / "authorized_keys")
    assert (await let_in(old, home), await let_in(bare, home)) == ([ANNA], [])
    old.kill()
    lobby.kill()
    await asyncio.to_thread(cluster.lobby().wait_for, "Only the keys in")
    assert await let_in(bare, home) == []
    key_file(cluster.home, ANNA)
    assert await let_in(bare, home) == [ANNA]
