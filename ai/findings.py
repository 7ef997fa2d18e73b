"""The data types of hints and reviews. Screens read these, so nothing here imports numpy."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from ai.accuracy import MISTAKE, ROUNDING, Stakes, counts
from ddd_tui.engine import Colour, Move, Position, Record

BySeat = tuple[float, ...]


class Choice(NamedTuple):
    """A legal move, as a hint rates it."""

    move: Move
    chance: float
    """The mover's chance of winning after it, or of the next place: see `Hint.for_place`."""


class Reason(StrEnum):
    """The kinds of reason why one move is worse than the best. Facts are in back quotes.

    `odds` is a probability after the worse move, and `best_odds` the same after the best.
    So are `dice` and `best_dice`, which count dice in the pool.
    """

    ONLY_MOVE = auto()
    """There is no other legal move."""
    ALL_ALIKE = auto()
    """It is round 1, and every start space is as good as any other."""
    ABOUT_EQUAL = auto()
    """No other move, or not the one that was asked about, is much worse than the best."""

    MISSES_FINISH = auto()
    """The best move brings the own die of `colour` home on `lane`. The odds are the chances."""
    GIFT = auto()
    """The worse move brings `colour` home on `lane`, and the best does not. The same odds."""
    OWN_ROLL = auto()
    """Picks: the odds that this roll can bring an own die home, when `numbers` finish."""
    THEIR_ROLL = auto()
    """The odds that the next player can finish, on `numbers`, which are more than otherwise."""
    THEIR_DICE = auto()
    """The same odds, when it is their `dice` that are more."""
    OWN_NEXT_ROLL = auto()
    """The odds that the mover could finish with their `dice`, if the board stayed as it is."""
    THEY_FINISH = auto()
    """With best play, the odds that another's die comes home within `turns`, this one counted."""
    YOU_FINISH = auto()
    """The same for an own die."""
    OWN_DICE_LATER = auto()
    """With best play, the odds of having at least `dice` in the pool after `turns`."""
    THEIR_DICE_LATER = auto()
    """The same for the player who moves next."""

    LONG_RUN = auto()
    """None of the above. The odds are the chances."""


Facts = dict[str, int | float | Colour | tuple[int, ...]]


def is_certain(facts: Facts) -> bool:
    """Whether the odds are all after one move, and nothing after the other."""
    now, otherwise = facts.get("odds"), facts.get("best_odds")
    if not (isinstance(now, float) and isinstance(otherwise, float)):
        return False
    return abs(now - otherwise) > 1 - ROUNDING


class Explanation(NamedTuple):
    """A statement that is true of the position, and points the same way as the chances."""

    reason: Reason
    facts: Facts
    worse: Move | None = None
    """The move that it compares with the best, if it compares any."""


@dataclass(frozen=True)
class Hint:
    """Every legal move with its chance, and the reason for the best."""

    choices: tuple[Choice, ...]
    """Sorted with the best first, which is the move that `expert` makes."""
    exact: bool
    for_place: int | None
    """The place (1 to 3) that the chances are for, if the mover cannot win: the winner is
    decided, or the mover is a phantom. `None` while they are chances of winning."""
    why: Explanation
    """Against the most tempting of the worse moves."""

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


class PuzzleKey(NamedTuple):
    """Names a puzzle. Its level is from 1 to 5, or for `LESSON` the ladder's rung from 1 to 6."""

    seed: str
    level: int


LESSON = "lesson"
