"""One line of an `authorized_keys` file.

asyncssh's own reader lets a key in whatever options it does not know, so these are read here.
"""

import re
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from ipaddress import ip_address, ip_network

import asyncssh

_KEY_TYPE = re.compile(r"(?:ssh|ecdsa|sk)-\S+(?:\s|$)")
_OPTION = re.compile(r'([\w-]+)(?:="((?:\\"|[^"])*+)")?(,|[ \t]+)')
_EXPIRY = re.compile(r"([0-9]{8}|[0-9]{12}|[0-9]{14})(Z|UTC)?", re.IGNORECASE)
# These allow or forbid only what this server never offers.
_FEATURES = ("agent-forwarding", "port-forwarding", "user-rc", "x11-forwarding")
_IDLE_FLAGS = (*_FEATURES, *(f"no-{feature}" for feature in _FEATURES))
_IDLE_SETTINGS = {
    "environment": r"\w+=.*",
    "permitlisten": r"(.+:)?([0-9]+|\*)",
    "permitopen": r".+:([0-9]+|\*)",
    "tunnel": r"[0-9]+|any",
}
# sshd takes no dotted netmask, and reads "127.1" as an address, which Python does not.
_UNCLEAR_SOURCE = re.compile(r".*/.*[^0-9].*|[0-9]+(\.[0-9]+){0,2}|(.*\.)?0[0-9x][0-9a-fx.]*")


class EntryError(Exception):
    """Says why a line cannot be used, for the log."""


@dataclass
class KeyEntry:
    """A public key, and what its options allow."""

    fingerprint: str
    sources: tuple[str, ...] = ()
    """The patterns of `from`."""
    expires: float = float("inf")
    terminal: bool = True

    def refusal(self, address: str) -> str | None:
        """The option that keeps this key out, now and from this address."""
        if time.time() > self.expires:
            return "expiry-time"
        matching = [each for each in self.sources if _matches(each.removeprefix("!"), address)]
        if self.sources and (not matching or any(each.startswith("!") for each in matching)):
            return "from"
        return None


def read_entry(line: str) -> KeyEntry:
    """Raises `EntryError` unless every option can be honoured as sshd would."""
    if "\0" in line:
        raise EntryError("UTF-16 mixed with another encoding")
    options, more = [], not _KEY_TYPE.match(line)
    while more:
        if not (option := _OPTION.match(line)):
            raise EntryError("neither a key nor options; is a quote missing, or the line wrapped?")
        options.append((option[1].lower(), option[2]))
        line, more = line[option.end() :], option[3] == ","
    try:
        key = asyncssh.import_public_key(" ".join(line.split()[:2]))
    except (ValueError, OverflowError):  # the second from a damaged RSA key
        raise EntryError("no whole public key; is the line wrapped?") from None
    entry = KeyEntry(key.get_fingerprint())
    for name, value in options:
        _apply(entry, name, value)
    return entry


def _apply(entry: KeyEntry, option: str, value: str | None) -> None:
    match option, value:
        case "restrict" | "no-pty" | "pty", None:
            entry.terminal = option == "pty"
        case "expiry-time", str(moment):
            entry.expires = min(entry.expires, _read_time(moment))
        case "from", str(patterns) if not entry.sources:
            entry.sources = _read_sources(patterns)
        case _, None if option in _IDLE_FLAGS:
            pass
        case _, str(text) if option in _IDLE_SETTINGS and re.fullmatch(
            _IDLE_SETTINGS[option], text
        ):
            pass
        case _:
            raise EntryError(f"the option {option:.24} is unknown, misused or not supported")


def _read_time(text: str) -> float:
    try:
        if found := _EXPIRY.fullmatch(text):
            moment = datetime.strptime(found[1].ljust(14, "0"), "%Y%m%d%H%M%S")
            return moment.replace(tzinfo=UTC if found[2] else None).timestamp()
    except (ValueError, OverflowError, OSError):
        pass
    raise EntryError("expiry-time is not YYYYMMDD[HHMM[SS]][Z]")


def _read_sources(text: str) -> tuple[str, ...]:
    """Each address becomes a network, so that it matches however it is spelled."""
    sources = []
    for source in text.lower().split(","):
        pattern = source.removeprefix("!")
        if _UNCLEAR_SOURCE.fullmatch(pattern):
            raise EntryError("from has an address or a netmask that is not written in full form")
        try:
            source = source.removesuffix(pattern) + str(ip_network(pattern))
        except ValueError:
            if not re.fullmatch(r"[\w.:*?-]+", pattern):
                raise EntryError("from has something that is no address or network") from None
        sources.append(source)
    return tuple(sources)


def _matches(pattern: str, address: str) -> bool:
    """Host names are not looked up, as with sshd's default `UseDNS no`."""
    if "/" in pattern:
        return ip_address(address) in ip_network(pattern)
    return fnmatchcase(address, pattern)
