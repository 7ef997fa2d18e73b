"""A real broker, lobby and front ends, each killed or frozen under real SSH connections."""

import asyncio
import json
import re
import signal
import sys
import urllib.request
from urllib.error import HTTPError

import pytest

from ddd_tui.text import Translator
from scripts.cluster_processes import cluster_in, port_of
from tests.support.brokers import PASSWORD, with_permissions
from tests.support.certificates import self_signed
from tests.support.lobby import eventually
from tests.support.program import ROOT, run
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
    assert "Every clock stands still" in run("admin", "status").out
    broker.popen.send_signal(signal.SIGCONT)
    await moves(anna)
    assert f":{front.popen.pid}: 1 connection" in run("admin", "status").out
    assert json.loads(run("admin", "status", "--json").out)["draining"]
    assert " crash " not in lobby.text + front.text


def test_credentials_and_tls_come_from_the_environment_and_stay_out_of_the_log(cluster, tmp_path):
    certificate, key = self_signed(tmp_path)
    tls = f'tls {{ cert_file: "{certificate}", key_file: "{key}" }}'
    cluster.broker(f"authorization {{ user: derby, password: s3cret }}\n{tls}").wait_for("ready")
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


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ("", "authorization { token: $NATS_TOKEN }"),
        (with_permissions(publish="other", subscribe="ddd.>"), "no permission to publish to ddd."),
    ],
    ids=["open", "forbidding"],
)
def test_neither_role_starts_on_a_broker_that_it_cannot_use(cluster, config, words):
    cluster.broker(config).wait_for("ready")
    for process in (cluster.lobby(**PASSWORD), cluster.front(**PASSWORD)):
        assert (process.popen.wait(20), words in process.text) == (1, True), process.text
        assert not re.search("Traceback|listening|started|s3cret", process.text)


@pytest.mark.parametrize("source", ["the manual", "the refusal", "the unit"])
def test_the_commands_that_a_host_is_given_start_a_broker_that_is_used(cluster, tmp_path, source):
    manual = (ROOT / "docs" / "cluster.md").read_text(encoding="utf-8")
    unit = (ROOT / "docs" / "systemd" / "ddd-broker.service").read_text()
    if source == "the unit":
        lines = re.findall(r"^echo .*/etc/ddd-tui/.*", manual, re.MULTILINE)
        lines.append(f"set -a; . {re.search('EnvironmentFile=(.*)', unit)[1]}")
        lines.append(re.search("ExecStart=/usr/sbin/(.*)", unit)[1])
    else:
        text = manual if source == "the manual" else Translator()("cluster.open_broker", broker="")
        lines = re.search(r"export NATS_TOKEN.*\n.*\nnats-server[^&\n]*", text)[0].splitlines()
    lines[-1] = f'echo "token=$NATS_TOKEN"; exec {lines[-1]} --port {cluster.broker_port}'
    script = "\n".join(['cd "$0"', *lines]).replace("sudo ", "").replace("/etc/ddd-tui", ".")
    broker = cluster.start("bash", "-ec", script, tmp_path, NATS_TOKEN="")
    broker.wait_for("ready")
    lobby = cluster.lobby(NATS_TOKEN=re.search(r"token=(\w{60,})", broker.text)[1])
    lobby.wait_for("started")
    assert "broker-refused" not in lobby.text


def test_each_role_needs_only_the_permissions_that_the_manual_lists(cluster):
    manual = (ROOT / "docs" / "cluster.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (lobby|front) \| (`ddd.*) \| (`ddd.*) \|$", manual, re.MULTILINE)
    users = ", ".join(
        f"{{user: {role}, password: s3cret, permissions: {{publish: [{to}], subscribe: [{of}]}}}}"
        for role, to, of in rows
    )
    cluster.broker(f"authorization {{ users: [{users}] }}".replace("`", '"'))
    lobby = cluster.lobby(**PASSWORD | {"NATS_USER": "lobby"})
    front = cluster.front(**PASSWORD | {"NATS_USER": "front"})
    lobby.wait_for("front-joined")
    assert "refused" not in lobby.text + front.text
