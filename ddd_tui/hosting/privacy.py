"""Who gets into a private server, whatever their transport."""

from typing import NamedTuple, Protocol

from ddd_tui.bus.identity import HOST, Identity
from ddd_tui.bus.member_requests import GetStanding
from ddd_tui.bus.transport import Transport


class ListedKey(Protocol):
    @property
    def terminal(self) -> bool:
        """Whether it may have one."""


class KeyList(Protocol):
    """The keys that the host lets in."""

    @property
    def private(self) -> bool: ...

    async def refresh(self) -> None:
        """Take in any change."""

    def lists(self, fingerprint: str) -> bool: ...

    def admitting(self, fingerprint: str, address: str) -> ListedKey | None:
        """The entry that lets this key in, now and from this address. A refusal is logged."""


class Permit(NamedTuple):
    """What a connection may do."""

    sponsor: str | None = None
    """On a private server: the listed key that lets it in, or else `HOST`."""
    terminal: bool = True
    only_to_link: bool = False
    """Whether all that it may do is to bring a code."""


async def permit_for(identity: Identity, keys: KeyList, lobby: Transport) -> Permit | None:
    """A listed key gets in, and so does a device that the host invited or a listed key linked.

    A linked device is under the options of that key, and is shut out when the key is.
    """
    await keys.refresh()
    if not keys.private:
        return Permit()
    if not identity.device:
        return None
    if keys.lists(identity.device):
        return _by_key(keys, identity.device, identity.address)
    sponsor, may_link = await lobby.request(GetStanding(identity))
    if sponsor == HOST:
        return Permit(HOST)
    permit = _by_key(keys, sponsor or identity.device, identity.address)
    if permit and (permit.terminal or not identity.in_browser):
        return permit
    return Permit(only_to_link=True) if may_link else None


def _by_key(keys: KeyList, fingerprint: str, address: str) -> Permit | None:
    entry = keys.admitting(fingerprint, address)
    return Permit(fingerprint, entry.terminal) if entry else None
