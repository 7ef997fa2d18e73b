"""Which real NATS servers a process uses, what it says of the others, and how it gets back."""

import asyncio
import base64
import gc
import json
import logging
import os
import shutil
import signal
import sys
from contextlib import ExitStack

import nkeys
import pytest

from ddd_tui.bus.problems import ProblemError
from ddd_tui.cli.server.process import log_stray
from ddd_tui.cluster import nats_broker, nats_probe
from ddd_tui.cluster.nats_broker import NatsBroker
from ddd_tui.cluster.protocol import FRONT_SUBJECTS, LOBBY_SUBJECTS
from ddd_tui.text import Translator
from tests.support.brokers import PASSWORD, TOKEN, nats_server, with_permissions
from tests.support.certificates import NAME, self_signed
from tests.support.lobby import eventually
from tests.support.server import needs
from tests.support.tables import running

pytestmark = [needs("nats-server"), pytest.mark.skipif(sys.platform == "win32", reason="signals")]

ASKS_TOKEN = "authorization { token: s3cret }\n"
ASKS_PASSWORD = "authorization { users: [{user: derby, password: s3cret}] }\n"
TRUST = {"NATS_CA": "good/fullchain.pem"}


def tls(own="good", clients="good", *more):
    files = f'cert_file: "{own}/fullchain.pem", key_file: "{own}/privkey.pem"'
    return "\n".join(["tls {", files, f'ca_file: "{clients}/fullchain.pem"', *more, "}\n"])


def verifying(clients="good"):
    return tls("good", clients, "verify: true")


def showing(folder):
    return TRUST | {"NATS_CERT": f"{folder}/fullchain.pem", "NATS_KEY": f"{folder}/privkey.pem"}


@pytest.fixture
def start(tmp_path, monkeypatch, caplog):
    """Starts a server of this configuration, in place of the last one."""
    caplog.set_level(logging.INFO)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(nats_broker, "_RETRY_REFUSED_SECONDS", 0.05)
    self_signed(tmp_path / "good")
    self_signed(tmp_path / "other", address="192.0.2.1")
    self_signed(tmp_path / "old", days=-1)

    def started(config, port=-1):
        stack.close()
        (tmp_path / "nats.conf").write_text(config)
        return stack.enter_context(nats_server("-c", "nats.conf", port=port))

    with ExitStack() as stack:
        yield started


async def carries(broker):
    heard = []
    unsubscribe = broker.subscribe("ddd.test", heard.append)
    await eventually(lambda: broker.publish("ddd.test", b"hello") or b"hello" in heard)
    unsubscribe()
    return True


async def refusal(broker):
    """What stops a process before it would invite anybody."""
    tried = asyncio.create_task(broker.until_tried())
    with pytest.raises(ProblemError) as raised:
        await asyncio.wait_for(broker.run(), 10)
    assert tried.cancel()
    return Translator().problem(raised.value.problem)


@pytest.mark.parametrize(
    ("config", "environ"),
    [
        (ASKS_TOKEN, TOKEN),
        (ASKS_PASSWORD, PASSWORD),
        (ASKS_PASSWORD + tls(), PASSWORD | TRUST),
        (ASKS_TOKEN + tls() + "allow_non_tls: true", TOKEN | TRUST),
        (verifying(), showing("good")),
        (
            tls("good", "good", "verify_and_map: true")
            + f'authorization {{ users: [{{user: "{NAME}"}}] }}',
            showing("good"),
        ),
        (with_permissions(publish="ddd.>", subscribe="ddd.>"), PASSWORD),
    ],
    ids=["token", "password", "TLS", "optional TLS", "certificate", "mapped", "permissions"],
)
async def test_a_broker_that_asks_for_credentials_is_used(start, caplog, config, environ):
    broker = NatsBroker(start(config).url, environ)
    async with running(broker.run()):
        assert await carries(broker)
    assert "broker-refused" not in caplog.text


async def test_a_creds_file_is_a_way_to_log_in(start, tmp_path):
    def key(prefix):
        return nkeys.from_seed(nkeys.encode_seed(os.urandom(32), prefix))

    def jwt(kind, subject, issuer, **more):
        claims = {"sub": subject.public_key.decode(), "iss": issuer.public_key.decode()}
        claims["nats"] = {"type": kind, "version": 2} | more
        parts = ({"typ": "JWT", "alg": "ed25519-nkey"}, claims)
        signed = b".".join(encoded(json.dumps(part).encode()) for part in parts)
        return (signed + b"." + encoded(issuer.sign(signed))).decode()

    def encoded(data):
        return base64.urlsafe_b64encode(data).rstrip(b"=")

    kinds = (nkeys.PREFIX_BYTE_OPERATOR, nkeys.PREFIX_BYTE_ACCOUNT, nkeys.PREFIX_BYTE_USER)
    operator, account, user = map(key, kinds)
    unlimited = dict.fromkeys(("subs", "data", "payload"), -1)
    account_jwt = jwt("account", account, operator, limits=unlimited | {"conn": -1})
    (tmp_path / "user.creds").write_text(
        f"-----BEGIN NATS USER JWT-----\n{jwt('user', user, account, **unlimited)}\n"
        f"-----BEGIN USER NKEY SEED-----\n{user.seed.decode()}\n"
    )
    server = start(
        f'operator: "{jwt("operator", operator, operator)}"\nresolver: MEMORY\n'
        f'resolver_preload {{ {account.public_key.decode()}: "{account_jwt}" }}'
    )
    broker = NatsBroker(server.url, {"NATS_CREDS": "user.creds"})
    async with running(broker.run()):
        assert await carries(broker)


@pytest.mark.parametrize(
    ("config", "environ"),
    [
        ("", {}),
        ("", TOKEN),
        ("", PASSWORD),
        ('authorization { token: "" }', {}),
        (ASKS_PASSWORD + "no_auth_user: derby", PASSWORD),
        ("accounts { S { users: [{user: derby, password: s3cret}] } }\nsystem_account: S", {}),
        (tls(), TRUST),
        (tls(), showing("good")),
        (verifying() + "allow_non_tls: true", showing("good")),
    ],
    ids=[
        "nothing",
        "token not asked for",
        "password not asked for",
        "empty token",
        "no_auth_user",
        "only a system account",
        "TLS alone",
        "certificate not asked for",
        "certificate only with TLS",
    ],
)
async def test_a_broker_that_lets_anybody_in_is_refused(start, config, environ):
    words = await refusal(NatsBroker(start(config).url, environ))
    assert "could act as the host" in words
    assert "\nnats-server --addr 127.0.0.1 --config nats.conf\n" in words


@pytest.mark.parametrize(
    ("config", "environ", "words"),
    [
        (ASKS_TOKEN, {}, "refused the password"),
        (ASKS_TOKEN, {"NATS_TOKEN": "s3cret2"}, "refused the password"),
        (ASKS_TOKEN + "max_payload: 65536", TOKEN, "only 65536 bytes"),
        (ASKS_TOKEN, TOKEN | TRUST, "it offers none"),
        (ASKS_TOKEN + tls(), TOKEN, "signed certificate"),
        (ASKS_TOKEN + tls("other"), TOKEN | {"NATS_CA": "other/fullchain.pem"}, "mismatch"),
        (ASKS_TOKEN + tls("old"), TOKEN | {"NATS_CA": "old/fullchain.pem"}, "has expired"),
        (verifying(), TRUST, "requires a client certificate"),
        (verifying(), showing("other"), "refused the client certificate"),
        (verifying("old"), showing("old"), "NATS_CERT has expired"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
async def test_a_refusal_at_the_start_says_why(start, config, environ, words):
    url = start(config).url
    for _ in range(5):  # how a refused certificate shows is a matter of timing
        said = await refusal(NatsBroker(url, environ))
        assert (words in said, "s3cret" in said) == (True, False), said


@pytest.mark.parametrize(
    ("subjects", "action", "subject"),
    [
        (LOBBY_SUBJECTS, "publish", "ddd.heartbeat"),
        (LOBBY_SUBJECTS, "publish", "ddd.front.*"),
        (LOBBY_SUBJECTS, "subscribe", "ddd.probe"),
        (LOBBY_SUBJECTS, "subscribe", "ddd.lobby.*"),
        (FRONT_SUBJECTS, "publish", "ddd.probe"),
        (FRONT_SUBJECTS, "publish", "ddd.lobby.*"),
        (FRONT_SUBJECTS, "subscribe", "ddd.heartbeat"),
        (FRONT_SUBJECTS, "subscribe", "ddd.front.*"),
    ],
)
async def test_a_missing_permission_stops_the_start(start, subjects, action, subject):
    url = start(with_permissions(**{action: {"deny": subject}})).url
    words = await refusal(NatsBroker(url, PASSWORD, subjects))
    assert f"no permission to {action} to {subject.rstrip('*')}" in words


@pytest.mark.parametrize("by", ["restart", "reload"])
@pytest.mark.parametrize(
    ("config", "why"),
    [
        ("", "open_broker"),
        (ASKS_PASSWORD.replace("s3cret", "another"), "bad_credentials"),
        (with_permissions(subscribe="other"), "may_not_subscribe"),
    ],
    ids=["open", "password", "permissions"],
)
async def test_a_broker_that_changes_is_left_until_it_is_mended(
    start, caplog, monkeypatch, tmp_path, by, config, why
):
    monkeypatch.setattr(nats_broker, "_RECHECK_SECONDS", 0.05)
    server, heard = start(ASKS_PASSWORD), []
    broker = NatsBroker(server.url, PASSWORD)
    broker.subscribe("ddd.heard", heard.append)
    async with running(broker.run()):
        await carries(broker)
        if by == "restart":
            start(config, server.port)
        else:
            (tmp_path / "nats.conf").write_text(config)
            server.send_signal(signal.SIGHUP)
        await eventually(lambda: f"why=cluster.{why}" in caplog.text, lambda: caplog.text)
        broker.publish("ddd.heard", b"while it is refused")
        start(ASKS_PASSWORD, server.port)
        await carries(broker)
    assert (heard, caplog.text.count("broker-connected")) == ([], 2)


async def test_a_broker_at_a_public_address_is_used_only_with_tls(start, monkeypatch):
    monkeypatch.setattr(nats_probe, "plain_address", lambda loopback: "9.9.9.9")  # only judged
    assert "has no TLS" in await refusal(NatsBroker(start(ASKS_TOKEN).url, TOKEN))
    broker = NatsBroker(start(ASKS_TOKEN + tls()).url, TOKEN | TRUST)
    async with running(broker.run()):
        assert await carries(broker)


async def test_a_renewed_certificate_is_used_at_the_next_connection(start, tmp_path):
    shutil.copytree(tmp_path / "good", tmp_path / "own")
    server = start(verifying())
    broker = NatsBroker(server.url, showing("own"))
    async with running(broker.run()):
        await carries(broker)
        self_signed(tmp_path / "own")
        start(verifying("own"), server.port)
        assert await carries(broker)


@pytest.mark.parametrize("then", ["restarted at once", "restarted later", "thawed"])
@pytest.mark.parametrize("secure", [False, True], ids=["plain", "TLS"])
async def test_a_broker_that_freezes_under_megabytes_is_reached_again(
    start, caplog, monkeypatch, then, secure
):
    monkeypatch.setattr(nats_broker, "_PING_SECONDS", 0.05)
    asyncio.get_running_loop().set_exception_handler(log_stray)
    config, environ = (ASKS_TOKEN + tls(), TOKEN | TRUST) if secure else (ASKS_TOKEN, TOKEN)
    server = start(config)
    broker = NatsBroker(server.url, environ)
    async with running(broker.run()):
        await carries(broker)
        monkeypatch.setattr(nats_broker, "_PONG_SECONDS", 0.5)
        server.send_signal(signal.SIGSTOP)
        for _ in range(100):
            broker.publish("ddd.large", bytes(1 << 17))
            await asyncio.sleep(0)
        if then != "restarted at once":
            await eventually(lambda: "broker-unreachable" in caplog.text)
        if then == "thawed":
            server.send_signal(signal.SIGCONT)
        else:
            start(config, server.port)
        await carries(broker)
    gc.collect()  # only then is a failed task reported
    assert "crash" not in caplog.text
    events = [message.split()[0] for message in caplog.messages if message.startswith("broker")]
    assert (events[1], events[-1]) == ("broker-unreachable", "broker-connected")


@pytest.mark.parametrize(
    "greeting", [b"", b"SSH-2.0-Other\r\n", b"INFO {]\r\n", b"x" * 99_000], ids=len
)
async def test_something_else_on_the_port_counts_as_no_broker(caplog, greeting):
    def greet(reader, writer):
        writer.write(greeting)
        writer.close()

    caplog.set_level(logging.INFO)
    async with await asyncio.start_server(greet, "127.0.0.1", 0) as other:
        broker = NatsBroker(f"nats://127.0.0.1:{other.sockets[0].getsockname()[1]}", TOKEN)
        async with running(broker.run()):
            await broker.until_tried()
    assert "broker-unreachable" in caplog.text
