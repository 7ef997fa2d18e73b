"""The flags, variables and units with which a host starts the roles."""

import argparse
import re

import pytest

from ddd_tui.cli import serve
from ddd_tui.cluster.nats_broker import NatsBroker
from ddd_tui.text import Translator
from tests.support.lobby import refused
from tests.support.program import ROOT, run

JWT = "-----BEGIN NATS USER JWT-----\neyJ0.eyJq-_.c2ln\n------END NATS USER JWT------\n"
SEED = f"-----BEGIN USER NKEY SEED-----\nSU{'A' * 56}\n------END USER NKEY SEED------\n"


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--role lobby", "add --nats"),
        ("--nats nats://127.0.0.1", "add --role"),
        ("--role front --nats http://a:s3cret@b", "a broker's address"),
        ("--role front --nats nats://s3cret/x@127.0.0.1", "a broker's address"),
        ("--role lobby --nats 127.0.0.1:1 --web-port 80", "to each front end"),
    ],
)
def test_flags_that_do_not_go_together_are_explained(flags, words):
    ran = run("serve", *flags.split())
    assert (ran.status, words in ran.err, "s3cret" in ran.err) == (2, True, False)


@pytest.mark.parametrize("unit", ["ddd-lobby", "ddd-front@"])
def test_each_systemd_unit_has_flags_that_serve_takes(unit):
    text = (ROOT / "docs" / "systemd" / f"{unit}.service").read_text()
    serve.describe(parser := argparse.ArgumentParser(), Translator())
    assert parser.parse_args(re.search("ddd-tui serve (.*)", text)[1].split()).role in unit


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(serve, "find_spec", lambda name: None)
    ran = run("serve", "--role", "lobby", "--nats", "127.0.0.1:1")
    assert (ran.status, "--python .venv install '.[cluster]'" in ran.err) == (1, True)


@pytest.mark.parametrize("part", ["", JWT, SEED], ids=["empty", "no seed", "no JWT"])
def test_a_creds_file_must_be_whole(tmp_path, part):
    environ = {"NATS_CREDS": str(path := tmp_path / "user.creds")}
    path.write_bytes(f"{JWT}\n{SEED}".encode())
    NatsBroker("nats://127.0.0.1:1", environ)
    path.write_bytes(part.encode())
    with refused("cluster.bad_creds_file"):
        NatsBroker("nats://127.0.0.1:1", environ)
