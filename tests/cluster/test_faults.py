"""A real broker, lobby and front ends, each killed or frozen under real SSH connections."""

import asyncio
import json
import signal
import sys
import urllib.request
from urllib.error import HTTPError

import pytest

from scripts.cluster_processes import cluster_in, port_of
from tests.support.certificates import self_signed
from tests.support.lobby import eventually
from tests.support.program import run
from tests.support.server import Callers, needs, new_key

pytestmark = [needs("nats-server"), pytest.mark.skipif(sys.platform == "win32", reason="signals")]
ASKED = "Type a number"


@pytest.fixture
def cluster(tmp_path):
    with cluster_in(tmp_path) as started:
        yield started


@pytest.fixture
async def calling(home):
    everybody = []
    yield lambda port: everybody.append(Callers(port, home)) or everybody[-1]
    for callers in everybody:
        await callers.hang_up()


def wait_for(process, *expected):
    return asyncio.to_thread(process.wait_for, *expected)


def fetched(process, path):
    port = process.wait_for(r"metrics host=127.0.0.1 port=(\d+)")[1]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(f"http://127.0.0.1:{port}{path}") as answer:
            return answer.read().decode()
    except HTTPError as error:
        return str(error.code)


async def moves(player):
    """Answer in the line mode, and wait for the next question."""
    player.raw = b""
    player.type("1\r")
    await player.until_sent(ASKED)


async def test_players_go_on_after_the_lobby_and_then_their_front_end_are_killed(cluster, calling):
    cluster.broker()
    lobby, front, key = cluster.lobby(), cluster.front(0, "--metrics-port", 0), new_key()
    port = await asyncio.to_thread(port_of, front)
    await wait_for(front, "lobby-reached")
    anna = await calling(port).open(key=key, command="plain", then=ASKED)
    bob = await calling(port).open("bob", new_key())
    await bob.press("g", "FINISH")
    await moves(anna)
    lobby.kill()
    other = cluster.front(port)  # on the same port
    await bob.until("Reconnecting")
    await anna.until_sent("Reconnecting")
    await eventually(lambda: fetched(front, "/healthz") == "503")
    lobby = cluster.lobby("--metrics-port", 0)
    await eventually(lambda: "Reconnecting" not in bob.text and "FINISH" in bob.text)
    await moves(anna)
    assert json.loads(run("admin", "status", "--json").out)["online"] == 2
    await eventually(lambda: "ddd_games 2.0" in fetched(lobby, "/metrics"))
    for process, count in ((front, 2), (lobby, 1)):
        assert f"ddd_moves_total {count}.0" in fetched(process, "/metrics")
        assert "ddd_connections 2.0" in fetched(process, "/metrics")
        assert fetched(process, "/healthz") == "200 OK\n"

    await wait_for(other, "lobby-reached")
    await wait_for(other, "started")
    front.kill()
    question = anna.raw[anna.raw.rindex(b"1. ") :]
    back = await calling(port).open(key=key, command="plain", then=ASKED)
    assert question.split()[:3] == back.raw[back.raw.rindex(b"1. ") :].split()[:3]

    other.popen.send_signal(signal.SIGUSR1)
    await wait_for(other, "draining")
    with pytest.raises(ConnectionRefusedError):
        await calling(port).connect()
    await moves(back)
    back.connection.close()
    assert await asyncio.to_thread(other.popen.wait, 10) == 0
    assert " crash " not in "".join(process.text for process in cluster.processes)


async def test_all_wait_for_a_broker_that_is_late_restarts_or_freezes(cluster, calling):
    lobby, front = cluster.lobby(), cluster.front()
    for process in (lobby, front):
        await wait_for(process, "broker-unreachable")
    broker = cluster.broker()
    await wait_for(front, "lobby-reached")
    port = await asyncio.to_thread(port_of, front)
    anna = await calling(port).open(key=new_key(), command="plain", then=ASKED)
    broker.kill()
    broker = cluster.broker()
    await moves(anna)
    lobby.popen.send_signal(signal.SIGUSR1)
    await wait_for(lobby, "order=drain")
    broker.popen.send_signal(signal.SIGSTOP)
    await anna.until_sent("Reconnecting")
    await wait_for(lobby, "lobby-paused", 1, 10)
    broker.popen.send_signal(signal.SIGCONT)
    await moves(anna)
    assert json.loads(run("admin", "status", "--json").out)["draining"]
    assert " crash " not in lobby.text + front.text


def test_credentials_and_tls_come_from_the_environment_and_stay_out_of_the_log(cluster, tmp_path):
    certificate, key = self_signed(tmp_path)
    tls = ("--tls", "--tlscert", certificate, "--tlskey", key)
    cluster.broker("--user", "derby", "--pass", "s3cret", *tls).wait_for("ready")
    right = {"NATS_USER": "derby", "NATS_PASSWORD": "s3cret", "NATS_CA": str(certificate)}
    cluster.lobby(**right).wait_for("started")
    refusals = {
        "refused the password": right | {"NATS_PASSWORD": "s3cret2"},
        "TLS with the broker": right | {"NATS_CA": ""},
        "NATS_CREDS names": {"NATS_CREDS": str(tmp_path / "none")},
        "Another lobby": right,
    }
    for number, (words, environ) in enumerate(refusals.items()):
        refused = cluster.lobby(**environ, DDD_TUI_HOME=str(tmp_path / str(number)))
        assert (refused.popen.wait(20), words in refused.text) == (1, True), refused.text
        assert "Traceback" not in refused.text
    front = cluster.front(**refusals["refused the password"])
    assert (front.popen.wait(20), "listening" in front.text) == (1, False), front.text
    assert "s3cret" not in "".join(process.text for process in cluster.processes[1:])
