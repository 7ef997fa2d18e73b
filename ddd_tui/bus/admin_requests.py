"""What the host can ask of the lobby. A target is a name, a key, an address or a network."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from ddd_tui.bus.lobby_view import PlayerStatus
from ddd_tui.bus.transport import Request


class SessionSummary(NamedTuple):
    name: str
    status: PlayerStatus
    seconds: int
    """How long it has been connected."""
    address: str
    device: str | None


@dataclass(frozen=True)
class ServerStatus:
    sessions: tuple[SessionSummary, ...]
    games: int
    """How many are being played."""
    draining: bool


class BanKind(StrEnum):
    KEY = auto()
    ADDRESS = auto()
    GUESTS = auto()
    """Those at an address who come without a key."""


class BanEntry(NamedTuple):
    kind: BanKind
    target: str
    """A fingerprint, or a network such as `192.0.2.7/32`."""
    name: str | None = None
    """Whom it was meant for."""
    since: float | None = None
    """In seconds since 1970. The first release did not store it."""


class BanResult(NamedTuple):
    kind: BanKind
    targets: tuple[str, ...]
    """Several for a member with several keys."""
    closed: int
    """How many connections that ended."""


@dataclass(frozen=True)
class GetStatus(Request[ServerStatus]):
    pass


@dataclass(frozen=True)
class Kick(Request[int]):
    """Close the target's connections, and say how many there were."""

    target: str


@dataclass(frozen=True)
class Ban(Request[BanResult]):
    target: str


@dataclass(frozen=True)
class Unban(Request[tuple[str, ...]]):
    """Lift the target's bans, and say which fingerprints or networks they were on."""

    target: str


@dataclass(frozen=True)
class ListBans(Request[tuple[BanEntry, ...]]):
    pass


@dataclass(frozen=True)
class SetDraining(Request[None]):
    """Stop new games while those under way go on, or allow them again."""

    draining: bool
