"""What the host can ask of the lobby. A target is a name, a key, an address or a network."""

from dataclasses import dataclass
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


class BanResult(NamedTuple):
    target: str
    """The fingerprint or network that was banned."""
    by_address: bool
    closed: int
    """How many sessions that ended."""


@dataclass(frozen=True)
class GetStatus(Request[ServerStatus]):
    pass


@dataclass(frozen=True)
class Kick(Request[int]):
    """End the target's sessions, and say how many there were."""

    target: str


@dataclass(frozen=True)
class Ban(Request[BanResult]):
    target: str


@dataclass(frozen=True)
class Unban(Request[str]):
    """Lift a ban, and say which fingerprint or network it was on."""

    target: str


@dataclass(frozen=True)
class ListBans(Request[tuple[str, ...]]):
    pass


@dataclass(frozen=True)
class SetDraining(Request[None]):
    """Stop new games while those under way go on, or allow them again."""

    draining: bool
