"""The blocks of a game: the board, the podium, the rolls and the review's chart."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from ddd_tui.bus.updates import Happened
from ddd_tui.bus.view import Turn, View
from ddd_tui.engine import Colour, Die, Lane, Place, Position, Record, Seating, Start, Take
from ddd_tui.engine.outcomes import Outcome
from ddd_tui.engine.picks import duel_picks
from ddd_tui.engine.position import PLACES
from ddd_tui.pages.blocks.common import Offer, Phrase
from ddd_tui.text import Translator
from ddd_tui.text.narrator import Narrator

if TYPE_CHECKING:  # a game starts sooner without the coach
    from ai.findings import Decision, Review
    from ddd_tui.training.debrief import Debrief

PLAYED, MISTAKE_MARK, TURNING_MARK = "●", "▲", "◆"
"""They mark a move that was played, a mistake and a turning point, in pictures and in words."""


@dataclass(frozen=True)
class Moment:
    """A view of a game, as it is shown to whoever plays these seats."""

    view: View
    seats: frozenset[int]
    happened: Happened = Happened.SHOWN
    recent: bool = False
    """Whether the last turn is still being shown, though the view has passed on to the next."""
    away: frozenset[int] = frozenset()
    """At a shared table, the seats whose people are not there."""
    answered: bool = False
    """Whether the player's step has been sent, and the table has yet to show it."""
    waiting: str = ""
    """In place of what the mover is doing, if they may take days."""

    @property
    def last_turn(self) -> Turn | None:
        return self.view.turns[-1] if self.view.turns else None

    @property
    def shown_turn(self) -> Turn | None:
        return self.last_turn if self.recent else None

    @property
    def actor(self) -> int | None:
        """Whose turn is being shown."""
        return self.shown_turn.seat if self.shown_turn else self.view.position.mover

    @property
    def viewer(self) -> int | None:
        """Whose dice are marked. At a shared keyboard, that passes with the turn."""
        if len(self.seats) == 1:
            return next(iter(self.seats))
        return self.actor if self.actor in self.seats else None

    @property
    def own(self) -> frozenset[Colour]:
        sides = self.view.position.seating.sides
        return frozenset(() if self.viewer is None else sides[self.viewer])

    @property
    def picks(self) -> dict[int, Take]:
        """In a duel, a whole pick for each number of own dice that can be taken."""
        return duel_picks(self.view.position)

    def is_cause_to_cheer(self, seat: int | None) -> bool:
        """Whether this seat's success is the player's own, or there are only onlookers."""
        return seat is not None and (seat in self.seats or not self.seats)

    def narrator(self, say: Translator) -> Narrator:
        return Narrator(say, self.view, self.seats)


class Moving(Enum):
    """The kinds of animation: dice that roll, dice that go to a lane, and confetti."""

    TUMBLE = auto()
    SLIDE = auto()
    CHEER = auto()


class Beat(NamedTuple):
    """One animation of what has already happened, or without `kind` a pause."""

    seconds: float
    kind: Moving | None = None
    frames: int = 1
    """For a renderer that draws them one by one."""
    leaving: tuple[Die, ...] = ()
    """The dice that stood on the lane before."""


@dataclass(frozen=True, eq=False)
class Choose:
    """Asks for one of the view's choices, or for a roll of real dice. The answer is `move`."""

    one_try: bool = False


class Ask(NamedTuple):
    """A question beside the game. Its first option is harmless."""

    title: str
    options: tuple[Offer, ...]
    about: Outcome | None = None
    """The move in question, which is shown meanwhile."""
    reason: str = ""


class Rated(NamedTuple):
    outcome: Outcome
    chance: str
    reason: str
    label: str = ""
    played: bool = False
    """Whether it is the move of a game that is being replayed."""


class RankedMoves(NamedTuple):
    """Moves in the coach's order. The action `table` takes the one at the cursor, as text."""

    title: str
    rows: tuple[Rated, ...]
    at: int = 0
    """The row to show first."""
    playable: bool = False


Asked = Choose | Ask | RankedMoves


class Lesson(NamedTuple):
    """A step of the tutorial. Each renderer has its own words for how to make a move."""

    step: str = ""
    again: bool = False
    """Whether the player has just tried another move."""
    asks: bool = False
    """Whether it asks for a move."""


class Timeline(NamedTuple):
    """Where a replay stands. The action `seek` takes a number of turns."""

    turns: int
    last: int
    mistakes: tuple[int, ...]
    playing: bool


class Board(NamedTuple):
    moment: Moment
    asked: Asked | None = None
    beat: Beat | None = None
    """What is being played back. The action `skip` cuts it short."""
    heading: tuple[Phrase, ...] = ()
    """In place of the round and the turn."""
    lead: str = ""
    """What stands before those."""
    note: Phrase | None = None
    """In place of the usual commentary."""
    chances: tuple[float, ...] = ()
    clock: int | None = None
    lesson: Lesson | None = None
    timeline: Timeline | None = None
    skipped: bool = False
    """Whether the last turns were left to the computer, and are of no interest."""
    is_last: bool = False
    """Whether the game is shown no further, though it may not be over."""
    waits_for_people: bool = False
    """Whether others' turns may take a while."""
    explores: bool = False
    """Whether it is the analysis board, where every move is chosen from the coach's list."""


class Podium(NamedTuple):
    moment: Moment
    debrief: "Debrief | None"
    """Empty until the coach is done, and `None` for a game that gets none."""
    mistake: "Decision | None" = None
    """The costliest. The action `costliest` leads to it."""
    rating: str = ""


class Rolls(NamedTuple):
    """For each seat, how often it rolled each number, and how often it passed."""

    moment: Moment
    counts: tuple[tuple[tuple[int, ...], int], ...]
    check: str
    """How to check the view's seal, or else why there is none."""


class TurningPoint(NamedTuple):
    """A seat's chance before and after a turn, which is counted from 1."""

    turn: int
    seat: int
    before: float
    after: float


class Chart(NamedTuple):
    """A game's review. The action `seek` takes a number of turns."""

    record: Record
    seats: frozenset[int]
    review: "Review"
    mistakes: "tuple[Decision, ...]"
    turning_points: tuple[TurningPoint, ...]

    def narrator(self, say: Translator) -> Narrator:
        return Narrator(say, View.of(self.record), self.seats)


class Working(NamedTuple):
    """Something that takes a while, and how much of it is done, from 0 to 1."""

    label: str
    share: float


def is_near(position: Position, lane: Lane) -> bool:
    """Whether the lane is one step from home."""
    return bool(lane.dice) and position.to_go(lane) == 1


def by_owner(position: Position, seat: int | None) -> list[tuple[int | None, tuple[Colour, ...]]]:
    """Every colour in play under its seat, with this seat first and the neutral colour last."""
    seating = position.seating
    groups: list[tuple[int | None, tuple[Colour, ...]]] = list(enumerate(seating.sides))
    groups.sort(key=lambda group: group[0] != seat)
    return [*groups, (None, (seating.neutral,))] if seating.neutral else groups


def lane_of(outcome: Outcome) -> int:
    assert isinstance(outcome.move, Start | Place)
    return outcome.move.lane


def safest(choices: tuple[Outcome, ...]) -> Outcome:
    """People press Enter out of habit, so their own finish comes first, and a rival's win last."""

    def harm(choice: Outcome) -> int:
        if choice.gift:
            return 1 if choice.winner is None else 2
        return -1 if choice.home else 0

    return min(choices, key=harm)


def colour_of(seating: Seating, seat: int) -> Colour:
    """The colour that stands for a seat."""
    return seating.seats[seat][0]


def seats_in_order(seating: Seating) -> list[int | None]:
    return list(dict.fromkeys(map(seating.seat_of, seating.order)))


def podium_steps(view: View) -> list[tuple[Colour, int, bool]]:
    """Each step's die, and whether its seat forfeited. A winner by forfeit is always among them."""
    if view.called_off:
        return []
    seating = view.position.seating
    moves = (turn.outcome.move for turn in view.turns if turn.outcome.home)
    leads = [move.lead for move in moves if isinstance(move, Place)]
    steps = [(*die, seating.owner(die.colour) in view.forfeits) for die in leads]
    if view.winner is not None and all(seating.owner(die.colour) != view.winner for die in leads):
        steps.insert(0, (seating.seats[view.winner][0], 0, False))
    return sorted(steps, key=lambda step: step[2])[:PLACES]
