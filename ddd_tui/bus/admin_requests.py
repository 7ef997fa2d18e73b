"""What the host can ask of the lobby. A target is a name, a key, an address or a network."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from ddd_tui.bus.lobby_view import PlayerStatus, RoomSummary
from ddd_tui.bus.night_view import NightSummary
from ddd_tui.bus.transport import Request
from ddd_tui.config.address import ServerAddress

LONGEST_ANNOUNCEMENT = 200


class SessionSummary(NamedTuple):
    name: str
    status: PlayerStatus
    seconds: int
    """How long it has been connected."""
    address: str
    device: str | None


class FrontSummary(NamedTuple):
    name: str
    """Its machine and its process."""
    sessions: int
    silent_seconds: int


@dataclass(frozen=True)
class ServerStatus:
    sessions: tuple[SessionSummary, ...]
    games: int
    """How many are being played."""
    draining: bool
    version: str
    uptime: int
    """In seconds."""
    tables: tuple[RoomSummary, ...] = ()
    """Private ones too."""
    address: ServerAddress | None = None
    fronts: tuple[FrontSummary, ...] = ()
    cut_off: bool = False
    """Whether the broker is away, so that every clock stands still."""

    @property
    def online(self) -> int:
        """Somebody who is on two devices counts once."""
        return len({session.name for session in self.sessions})


class MemberSummary(NamedTuple):
    name: str
    points: int | None
    games: int
    """How many are in their history."""
    devices: tuple[str, ...]
    seen: float
    """When they last connected, in seconds since 1970."""


class Invitation(NamedTuple):
    code: str
    name: str | None
    is_member: bool
    """Whether it leads to a member who is there already."""
    address: ServerAddress | None


class BanKind(StrEnum):
    KEY = auto()
    """One device: a key or a browser."""
    ADDRESS = auto()
    GUESTS = auto()
    """Those at an address who come without a key, or a browser that has played."""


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
class AnnounceAddress(Request[None]):
    """Tell the lobby where players connect, for the invitations that it gives out."""

    address: ServerAddress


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


@dataclass(frozen=True)
class ListMembers(Request[tuple[MemberSummary, ...]]):
    """By name, and without guests."""


@dataclass(frozen=True)
class Invite(Request[Invitation]):
    """A code for the member of this name, or else for a new one."""

    name: str | None = None


@dataclass(frozen=True)
class RenameMember(Request[str]):
    """Gives the name as it is stored. The host may give out a name that was given up."""

    target: str
    name: str


@dataclass(frozen=True)
class Unrate(Request[str]):
    """Give a member a newcomer's rating, and say who it was."""

    target: str


@dataclass(frozen=True)
class ForgetMember(Request[str]):
    """Delete a member's data, and say whose it was."""

    target: str


@dataclass(frozen=True)
class Announce(Request[int]):
    """Show a line to everybody who is on, and say how many they are."""

    text: str


@dataclass(frozen=True)
class StartNight(Request[NightSummary]):
    seconds: float
    seats: int = 2
    name: str = ""
    delay: float = 0
    """The seconds until it begins."""


@dataclass(frozen=True)
class StopNight(Request[NightSummary]):
    """Start no more of its games. One that has not begun is called off, and is given as planned."""
