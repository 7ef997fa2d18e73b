"""What can be asked about a member's devices and data."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from ddd_tui.bus.identity import Identity
from ddd_tui.bus.progress import Progress, PuzzleScore
from ddd_tui.bus.transport import ReadingRequest, Request, SessionRequest

LINK_MINUTES = 10
INVITATION_DAYS = 7
MOST_DEVICES = 20


class DeviceView(NamedTuple):
    id: str
    label: str
    """A key's latest login name, or a browser's make and system."""
    seen: float
    """In seconds since 1970."""
    current: bool
    """Whether the asker is on it."""


class LinkOffer(NamedTuple):
    """What a code would do to a device, which it has not done yet."""

    name: str | None
    """Of the member whom the device would belong to. An invitation may leave it open."""
    own_name: str | None = None
    """If the device is now that of another member who has games: their name."""
    own_games: int = 0
    merges: bool = False
    """Whether that member has no other device, so that their games would move with it."""


class Standing(NamedTuple):
    """What a private server needs to know of a device that its file of keys does not list."""

    sponsor: str | None
    """`HOST`, or the device that linked it."""
    may_link: bool
    """Whether a code is open that it could be bringing."""


class KeysView(NamedTuple):
    """The lobby's `authorized_keys` file."""

    path: str
    private: bool
    text: str = ""
    version: str = ""


@dataclass(frozen=True)
class FetchKeys(Request[KeysView | None]):
    """Gives `None` if the version that is `known` still holds."""

    known: str
    make_private: bool = False
    """From a front end that has keys of its own."""


@dataclass(frozen=True)
class GetStanding(Request[Standing]):
    identity: Identity


@dataclass(frozen=True)
class PreviewLink(Request[LinkOffer]):
    """Uses nothing up."""

    identity: Identity
    code: str


@dataclass(frozen=True)
class LinkDevice(Request[str]):
    """Use a code up, and give the member's name. The device's sessions end, to begin anew."""

    repeatable = False
    identity: Identity
    code: str
    agreed: bool = False
    """Without it, a device that has games of its own is refused."""


@dataclass(frozen=True)
class NewLinkCode(SessionRequest[str]):
    """It replaces the member's last, works once, and lasts `LINK_MINUTES`."""


@dataclass(frozen=True)
class ListDevices(ReadingRequest[tuple[DeviceView, ...]]):
    pass


@dataclass(frozen=True)
class RemoveDevice(SessionRequest[None]):
    """Any but the member's last. Its connections are closed."""

    device: str


@dataclass(frozen=True)
class DeleteMyData(SessionRequest[None]):
    """It ends all the member's sessions, this one too."""


@dataclass(frozen=True)
class FetchProgress(ReadingRequest[Progress]):
    pass


@dataclass(frozen=True)
class AddProgress(SessionRequest[Progress]):
    news: Progress


@dataclass(frozen=True)
class PuzzleScores(Request[tuple[PuzzleScore, ...]]):
    """Who has solved the most of that day's puzzles, the first to do so first."""

    day: date
