"""The options and faults of `authorized_keys`."""

import logging

import asyncssh
import pytest

from ddd_tui.ssh.authorized_keys import AuthorizedKeys, read_entries
from ddd_tui.storage.server.key_file import KeyFile
from tests.support.server import new_key, server

ANNA, BOB = new_key(), new_key()
ADDRESS = "192.0.2.1"  # only ever a label


def line_of(key):
    return key.export_public_key().decode().strip()


@pytest.fixture
def admitted(tmp_path, caplog):
    caplog.set_level(logging.INFO, "ddd_tui")

    def admitted(text):
        path = tmp_path / "authorized_keys"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        keys = AuthorizedKeys(lobby=None)
        keys.entries = list(read_entries(str(path), KeyFile(path).text()))
        return [key for key in (ANNA, BOB) if keys.admitting(key.get_fingerprint(), ADDRESS)]

    return admitted


@pytest.mark.parametrize(
    "options",
    [
        "",
        'expiry-time="29990101"',
        'expiry-time="299901011230Z"',
        'From="192.0.2.0/24"',
        'from="10.*,192.0.2.?"',
        "no-port-forwarding,No-X11-Forwarding,no-agent-forwarding,no-user-rc",
        'restrict,permitopen="a:1",environment="A=b, \\"c\\""',
    ],
)
def test_options_that_allow_it_let_the_key_in(admitted, options):
    assert admitted(f"{options} {line_of(ANNA)} Zsófi's \"laptop") == [ANNA]


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ('expiry-time="20200101"', "expiry-time"),
        ('EXPIRY-TIME="20200101123059Z",expiry-time="29990101"', "expiry-time"),
        ('From="10.0.0.0/8"', "from"),
        ('from="*,!192.0.2.1"', "from"),
        ('from="example.org"', "from"),
    ],
)
def test_options_that_forbid_it_keep_the_key_out_and_are_logged(admitted, caplog, options, why):
    assert admitted(f"{options} {line_of(ANNA)}\n{line_of(BOB)}") == [BOB]
    assert f"key-refused address={ADDRESS} key={ANNA.get_fingerprint()} why={why}" in caplog.text


@pytest.mark.parametrize(
    "options",
    [
        'form="10.0.0.0/8"',
        "no-ptty",
        'from="192.0.2.0/255.255.255.0"',
        'from="*,!192.0.513"',
        'from="*,!192.0.2.01"',
        'permitopen="junk"',
        'environment="X"',
        'from="192.0.2.1',
        "from=192.0.2.1",
        'from=""',
        'from="*,!192.0.2.1/8"',
        'from="*",from="10.*"',
        'expiry-time="2999-01-01"',
        'expiry-time="29991301"',
        "expiry-time",
        'command="true"',
        "cert-authority",
        "verify-required",
        "restrict,",
    ],
)
def test_a_line_that_cannot_be_honoured_is_skipped_and_its_number_logged(admitted, caplog, options):
    assert admitted(f"# club\n\n{options} {line_of(ANNA)}\n{line_of(BOB)}") == [BOB]
    (skipped,) = [line for line in caplog.messages if line.startswith("authorized-keys-skipped")]
    assert " line=3 " in skipped


@pytest.mark.parametrize("cut", [11, 40, 72])
def test_both_halves_of_a_wrapped_key_are_logged(admitted, caplog, cut):
    line = line_of(ANNA)
    assert admitted(f"{line[:cut]}\n{line[cut:]} anna\n{line_of(BOB)}") == [BOB]
    assert ("line=1 " in caplog.text, "line=2 " in caplog.text) == (True, True)


def test_a_damaged_rsa_key_locks_nobody_else_out(admitted):
    line = line_of(asyncssh.generate_private_key("ssh-rsa"))
    negative = line.replace("AAABAQ", "AAABAf", 1)
    assert negative != line
    assert admitted(f"{negative}\n{line_of(BOB)}") == [BOB]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-8-sig"])
def test_a_file_saved_on_windows_is_read(admitted, encoding):
    assert admitted(f"{line_of(ANNA)}\r\n{line_of(BOB)}\r\n".encode(encoding)) == [ANNA, BOB]


def test_utf_16_appended_to_utf_8_is_named(admitted, caplog):
    assert admitted(f"{line_of(ANNA)}\n".encode() + line_of(BOB).encode("utf-16")) == [ANNA]
    assert "UTF-16" in caplog.text


async def test_making_the_file_closes_a_running_server_and_losing_it_does_not_open_it(home):
    async with server(home) as host:
        await host.connect()
        (path := home / "server" / "authorized_keys").write_text(line_of(ANNA))
        await host.connect(key=ANNA)
        for change in (path.touch, path.unlink):
            change()
            for stranger in (BOB, None):
                with pytest.raises(asyncssh.DisconnectError, match="private"):
                    await host.connect(key=stranger)


async def test_a_restricted_key_gets_no_terminal_unless_it_has_pty(home):
    async with server(home) as host:
        lines = f"restrict {line_of(ANNA)}\nrestrict,pty {line_of(BOB)}"
        (home / "server" / "authorized_keys").write_text(lines)
        await host.open(key=BOB)
        with pytest.raises(asyncssh.ChannelOpenError, match="PTY"):
            await host.open(key=ANNA)
        assert "Type a number" in (await host.run("plain", key=ANNA, typed="quit\n")).stdout
