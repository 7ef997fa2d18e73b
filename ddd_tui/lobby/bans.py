"""The keys and networks that are turned away, held in memory so that a check is instant."""

import re
from collections.abc import Iterable, Sequence
from ipaddress import ip_address

from ddd_tui.bus.admin_requests import BanEntry, BanKind
from ddd_tui.bus.identity import BROWSER_PREFIX, KEY_PREFIX, Identity
from ddd_tui.bus.problems import BANNED, ProblemError
from ddd_tui.runtime.addresses import network_of, plain_address, plain_network
from ddd_tui.storage.server import bans, linking, members
from ddd_tui.storage.server.database import Database

_DEVICE = re.compile(rf"{KEY_PREFIX}[A-Za-z0-9+/]{{43}}|{BROWSER_PREFIX}[0-9a-f]{{64}}")


class BanList:
    def __init__(self, database: Database) -> None:
        self.entries: list[BanEntry] = []
        self._database = database

    async def load(self) -> None:
        self.entries = await self._database.read(bans.load_all)

    async def add(self, entries: Sequence[BanEntry]) -> None:
        await self._database.write(linking.ban, entries)
        await self.load()

    async def remove(self, entries: Sequence[BanEntry]) -> None:
        await self._database.write(bans.remove, entries)
        await self.load()

    def check(self, identity: Identity, *, before_login: bool = False, new: bool = False) -> None:
        entries = (ban for ban in self.entries if not (before_login and ban.kind is BanKind.GUESTS))
        if covers(entries, identity, new=new):
            raise ProblemError.of(BANNED)

    async def check_fully(self, identity: Identity) -> None:
        """With a look at whether a browser has played."""
        self.check(identity, new=identity in await self.newcomers_among([identity]))

    async def newcomers_among(self, identities: Iterable[Identity]) -> set[Identity]:
        """The browsers that a ban on guests keeps out."""
        covered = {each for each in identities if covers(self.entries, each, new=True)}
        read, is_new = self._database.read_in_turn, members.has_yet_to_play
        return {each for each in covered if await read(is_new, each.device or "")}


def covers(entries: Iterable[BanEntry], identity: Identity, *, new: bool = False) -> bool:
    """A `new` browser, which has not played, counts as a guest, since anybody can open one."""
    address = ip_address(plain_address(identity.address))
    return any(
        identity.device == ban.target
        if ban.kind is BanKind.KEY
        else address in plain_network(ban.target)
        for ban in entries
        if not (ban.kind is BanKind.GUESTS and identity.device and not new)
    )


def read_target(text: str) -> BanEntry | None:
    """What the host has written, or `None` if it is no device, address or network."""
    if _DEVICE.fullmatch(text):
        return BanEntry(BanKind.KEY, text)
    try:
        network = str(plain_network(text)) if "/" in text else network_of(text)
    except ValueError:
        return None
    return BanEntry(BanKind.ADDRESS, network)
