"""The blocks of a server's pages."""

from typing import TYPE_CHECKING, NamedTuple

from ddd_tui.bus.room_view import ChatMessage, WaitingView
from ddd_tui.pages.blocks.common import METALS, Phrase
from ddd_tui.text import Translator
from ddd_tui.training.figures import shown

if TYPE_CHECKING:  # a game at home starts sooner without these
    from ddd_tui.bus.lobby_view import LeaderboardPage, LeaderboardRow, Presence
    from ddd_tui.bus.night_view import (
        FeaturedGame,
        LastNightGame,
        NightRow,
        NightStandings,
        NightStatus,
        NightSummary,
    )


class Noticeboard(NamedTuple):
    """The club's name and message, and who waits for a game. The action `join` sits down there."""

    name: str
    message: tuple[str, ...]
    waiting: str
    waiting_brief: str


class TableTalk(NamedTuple):
    """A room's chat, and its news. The actions are `say`, with the text, and `mute`."""

    room: str
    lines: tuple[ChatMessage, ...]
    company: bool
    status: Phrase | None = None
    """The one thing that the player most needs to know."""
    way_back: str = ""
    """For a guest, who needs a code."""
    aside: str = ""


class Chat(NamedTuple):
    """The lobby's."""

    lines: tuple[ChatMessage, ...]
    aside: bool = False
    """Whether it only stands beside what the page is about."""
    empty: str = ""
    """In place of no lines."""


class SharedCode(NamedTuple):
    """A code to pass on."""

    code: str
    link: str | None
    """`None` if the server has no browsers."""
    command: str
    about: str = ""

    @property
    def text(self) -> str:
        """What to copy."""
        return self.link or self.command


class Seats(NamedTuple):
    """A waiting room: who sits where, and what will be played."""

    waiting: WaitingView
    invitation: SharedCode
    rated: bool
    access: str
    facts: tuple[str, ...]
    watchers: str
    slow: bool = False
    """Whether it waits for days, so that nobody stays at it."""


class People(NamedTuple):
    """Some of the `online` who are connected. The action `member` takes a name."""

    people: "tuple[Presence, ...]"
    me: str
    online: int


class MemberCard(NamedTuple):
    name: str
    facts: tuple[str, ...]
    ratings: tuple[int, ...] = ()
    """Game by game, the oldest first."""


class Leaders(NamedTuple):
    """A part of the leaderboard. The action `rows` takes how many of the best to skip."""

    page: "LeaderboardPage"
    footnote: str


class Night(NamedTuple):
    """A player's own part in a club night."""

    standings: "NightStandings | None"
    paragraphs: tuple[Phrase, ...]
    brief: tuple[Phrase, ...]
    """The same for a small screen."""
    own: "NightRow | None" = None
    seconds_left: int = 0
    status: "NightStatus | None" = None
    """`None` for a night that is only looked at."""
    last_game: "LastNightGame | None" = None
    mistake: str = ""


class ScoreTable(NamedTuple):
    rows: "tuple[NightRow, ...]"
    own: str | None


class WayBack(NamedTuple):
    """The command with which a guest comes back."""

    command: str


class Wall(NamedTuple):
    """A night, for a projector."""

    standings: "NightStandings | None"
    featured: "FeaturedGame | None"
    link: str | None
    command: str
    seconds_left: int
    seconds_shown: int


def doing(say: Translator, person: "Presence") -> Phrase:
    return Phrase(say(f"doing.{person.status}"), "good" if person.status.is_free else "dim")


def leaders_columns(page: "LeaderboardPage") -> tuple[str, ...]:
    """Beside the name. Each has the title `leaders.` and its name."""
    return ("points", "accuracy", "games", "change" if page.recent else "wins")


def leaders_figure(row: "LeaderboardRow", column: str) -> str:
    if column == "accuracy":
        return "" if row.accuracy is None else str(shown(row.accuracy))
    return f"{row.change:+}" if column == "change" else str(getattr(row, column))


def metal_of(row: "NightRow") -> str | None:
    """Nobody has a medal before they have scored."""
    return METALS[row.rank - 1] if row.points and row.rank <= len(METALS) else None


def state_of(say: Translator, waiting: WaitingView, seat: int) -> Phrase:
    """A word beside a seat in a waiting room."""
    person = waiting.seats[seat]
    if person.ready:
        return Phrase(say("room.is_ready"), "good", strong=True)
    if person.away:
        return Phrase(say("score.away"), "danger")
    if person.gave_word:
        return Phrase(say("room.gave_word"), "good")
    return Phrase(say("room.opener") if seat == waiting.opener else "", "dim")


def clock_title(say: Translator, night: "NightSummary") -> str:
    """Over the projector's countdown."""
    if night.stage == "planned":
        return say("projector.begins_at", time=say.brief_time(night.starts).upper())
    return say("projector.last_games" if night.stage == "ending" else "night.time_left")
