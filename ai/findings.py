"""The data types of hints and reviews. Screens read these, so nothing here imports numpy."""

from dataclasses import dataclass
from typing import NamedTuple

from ai.reasons import Facts, Reason
from ddd_tui.engine import Move, Position

BySeat = tuple[float, ...]


class Choice(NamedTuple):
    """A legal move, as a hint rates it."""

    move: Move
    chance: float
    """The mover's chance of winning after it, or of the next place: see `Hint.for_place`."""


@dataclass(frozen=True)
class Hint:
    """Every legal move with its chance, and the reason for the best."""

    choices: tuple[Choice, ...]
    """Sorted with the best first, which is the move that `expert` makes."""
    exact: bool
    for_place: int | None
    """The place (1 to 3) that the chances are for, if the mover cannot win: the winner is
    decided, or the mover is a phantom. `None` while they are chances of winning."""
    reason: Reason
    facts: Facts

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
