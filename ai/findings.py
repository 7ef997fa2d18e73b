"""The data types of hints and reviews. Screens read these, so nothing here imports numpy."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from ai.accuracy import MISTAKE, MistakeKind, Stakes, counts
from ddd_tui.engine import Die, Move, Position, Record, Seating, Take

BySeat = tuple[float, ...]


class Choice(NamedTuple):
    """A legal move, as a hint rates it."""

    move: Move
    chance: float
    """The mover's chance of winning after it, or of the next place: see `Hint.for_place`."""


class Reason(StrEnum):
    """The kinds of reason why one move is worse than the best."""

    ONLY_MOVE = auto()
    ALL_ALIKE = auto()
    """It is round 1, and every start space is as good as any other."""
    ABOUT_EQUAL = auto()
    MISSES_FINISH = auto()
    """The best move brings an own die home."""
    GIFT = auto()
    """The worse move brings a rival's die home, and the best does not."""
    TRADE = auto()
    """The best move has a gain, and mostly a cost."""
    LONG_RUN = auto()
    """None of the above: only the chances can be told."""


class Measure(StrEnum):
    """What two moves are compared by. Everybody is taken to play on as well as they can."""

    COMES_HOME = auto()
    """The odds that the seat takes the next place within so many rolls."""
    DICE = auto()
    """The seat's dice in the pool after so many rolls, on average, if nobody has come home."""
    ROLLS = auto()
    """On how many of the 36 rolls in the two tables of rolls each move is the better."""


class Change(NamedTuple):
    """One measure, after the worse move and after the best."""

    measure: Measure
    seat: int
    worse: float
    best: float
    rolls: int = 1


class Explanation(NamedTuple):
    """Why a move is worse than the best. What it says is true of the position."""

    reason: Reason
    worse: Move | None = None
    """The move that it compares with the best, if it compares any."""
    gain: Change | None = None
    cost: Change | None = None


class RollResult(NamedTuple):
    dice: tuple[Die, ...]
    best: Move
    """For whoever rolls."""
    chance: float
    """After that, for whoever made the table's move."""


class RollTable(NamedTuple):
    """What each roll brings: a pick's own, or after a placement that of the best reply."""

    taken: Position
    """With the dice in hand."""
    results: tuple[RollResult, ...]
    """By the first die's number, and then by the second's. An own die is the first."""


@dataclass(frozen=True)
class Hint:
    """Every legal move with its chance, and its reason."""

    choices: tuple[Choice, ...]
    """Sorted with the best first, which is the move that `expert` makes."""
    exact: bool
    for_place: int | None
    """The place (1 to 3) that the chances are for, if the mover cannot win: the winner is
    decided, or the mover is a phantom. `None` while they are chances of winning."""
    reasons: tuple[Explanation, ...]
    """For each choice: why it is worse than the best, or else why the next one that is worse is."""

    def why(self, move: Move | None = None) -> Explanation:
        moves = [choice.move for choice in self.choices]
        return self.reasons[moves.index(move or self.best)]

    def chance(self, move: Move) -> float:
        return next(choice.chance for choice in self.choices if choice.move == move)

    @property
    def best(self) -> Move:
        return self.choices[0].move


class Decision(NamedTuple):
    """A player's choice among several moves, from round 2 on."""

    turn: int
    """The turn's number, counted from 1."""
    seat: int
    position: Position
    played: Move
    best: Move
    """The move played, unless another is better. Once there is a winner: for the next place."""
    loss: float
    """The chance of winning that was given away, which is none once there is a winner."""
    at_stake: float
    """What a blind choice would have given away on average."""
    step: int
    """Its index in `Record.steps`."""

    @property
    def is_mistake(self) -> bool:
        return self.loss >= MISTAKE


def stakes_of(decisions: Iterable[Decision], seat: int) -> Stakes:
    """The sums behind a seat's accuracy."""
    own = (each for each in decisions if each.seat == seat and counts(each.position))
    return Stakes.total(Stakes(each.loss, each.at_stake) for each in own)


class Judged(NamedTuple):
    """The review of one step of a record: its luck if a roll, and its error if a move."""

    number: int
    """Its index in `Record.steps`."""
    luck: BySeat
    error: BySeat
    """Each player's chance after the move played, less that after the best move."""
    decision: Decision | None
    after: BySeat | None
    """The chances after the step, if it ends a turn or the record."""


class Account(NamedTuple):
    """How one player's chance went from `start` to `end`."""

    start: float
    luck: float
    """From all rolls, whoever made them."""
    loss: float
    """Given away by this player's own decisions."""
    errors: float
    """The effect of everyone's decisions: `-loss`, and what all others gave or took."""
    remainder: float
    """What luck and errors leave unexplained, because estimates are not exact."""
    end: float
    """1 or 0 once the winner is decided."""


@dataclass(frozen=True)
class Review:
    """A whole game judged: its decisions, and how each player's chance changed."""

    decisions: tuple[Decision, ...]
    seats: tuple[Account, ...]
    """By seat, for the players only."""
    chart: tuple[BySeat, ...]
    """The chances at the opening, and after each completed turn."""
    exact: bool

    def accuracy(self, seat: int) -> float | None:
        return stakes_of(self.decisions, seat).accuracy


@dataclass(frozen=True)
class Puzzle:
    """A decision with a clear answer."""

    record: Record
    """Without a seed, and up to the decision."""
    best: tuple[Move, ...]
    """Every right answer."""
    margin: float
    """The lead of those over the best wrong one."""


class RatedPosition(NamedTuple):
    position: Position
    rating: int
    kind: MistakeKind
    """Of the mistake that it tempts to."""


class PuzzleKey(NamedTuple):
    """Names a puzzle. Its level is from 1 to 5, or for `LESSON` the ladder's rung from 1 to 6."""

    seed: str
    level: int


LESSON = "lesson"


def kind_of(seating: Seating, move: Move) -> object:
    """A value that is the same for moves that come to the same: picks of the same owners' dice."""
    return frozenset(map(seating.seat_of, move.colours)) if isinstance(move, Take) else move
