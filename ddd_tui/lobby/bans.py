"""The keys and networks that are turned away, held in memory so that a check is instant."""

import re
from ipaddress import ip_address, ip_network

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.requests import Identity
from ddd_tui.runtime.addresses import network_of
from ddd_tui.storage.server import bans
from ddd_tui.storage.server.database import Database

_FINGERPRINT = re.compile(r"SHA256:[A-Za-z0-9+/]{43}")


class BanList:
    """A target is a key's fingerprint, or a network such as `192.0.2.7/32`."""

    def __init__(self, database: Database) -> None:
        self.targets: list[str] = []
        self._database = database

    async def load(self) -> None:
        self.targets = await self._database.read(bans.load_all)

    async def add(self, target: str, name: str | None) -> None:
        await self._database.write(bans.add, target, name)
        await self.load()

    async def remove(self, target: str) -> None:
        await self._database.write(bans.remove, target)
        await self.load()

    def check(self, identity: Identity) -> None:
        if any(covers(target, identity) for target in self.targets):
            raise ProblemError("admission.banned")


def is_key(target: str) -> bool:
    return target.startswith("SHA256:")


def covers(target: str, identity: Identity) -> bool:
    if is_key(target):
        return identity.device == target
    return ip_address(identity.address) in ip_network(target)


def read_target(text: str) -> str | None:
    """The target that the host has written, or `None` if it is no key, address or network."""
    if _FINGERPRINT.fullmatch(text):
        return text
    try:
        return str(ip_network(text, strict=False)) if "/" in text else network_of(text)
    except ValueError:
        return None
