"""A game: who plays it, and every step so far."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import takewhile
from typing import NamedTuple

from ddd_tui.engine.position import STANDARD_LENGTH, Position
from ddd_tui.engine.rules import apply
from ddd_tui.engine.seating import Seating
from ddd_tui.engine.seeds import Seed
from ddd_tui.engine.steps import Roll, Step

FORMAT = 1
HUMAN = "human"
OUTSIDE_BOT = "exec"


class Player(NamedTuple):
    """Who is in a seat. `kind` is `human`, a bot level or `exec`; a phantom has no name."""

    kind: str
    name: str = ""

    @property
    def human(self) -> bool:
        return self.kind == HUMAN


class Comment(NamedTuple):
    """A comment in a record, and the number of turns that come before it."""

    turns: int
    text: str


@dataclass(frozen=True)
class Record:
    """Everything that a `.ddd` file holds. `players` is by seat number, phantoms included."""

    seating: Seating
    players: tuple[Player, ...]
    length: int = STANDARD_LENGTH
    steps: tuple[Step, ...] = ()
    seed: Seed | None = None
    extras: tuple[tuple[str, str], ...] = ()
    """Header lines that the engine keeps but does not interpret, as (key, value)."""
    comments: tuple[Comment, ...] = ()

    @property
    def opening(self) -> Position:
        return Position.opening(self.seating, self.length)

    @cached_property
    def position(self) -> Position:
        """The position after the last step."""
        return reduce(apply, self.steps, self.opening)

    def history(self) -> Iterator[tuple[Position, Step]]:
        """Each step, with the position in which it was made."""
        position = self.opening
        for step in self.steps:
            yield position, step
            position = apply(position, step)

    def until(self, turns: int) -> "Record":
        """The record cut off after `turns` complete turns."""
        steps = takewhile(lambda pair: pair[0].turns < turns, self.history())
        comments = tuple(comment for comment in self.comments if comment.turns <= turns)
        return replace(self, steps=tuple(step for _, step in steps), comments=comments)

    def stray_roll(self) -> int | None:
        """The first turn whose roll differs from the seed's, if there is one."""
        if self.seed is None:
            return None
        for position, step in self.history():
            turn = position.turns + 1
            covered = isinstance(step, Roll) and turn >= self.seed.first_turn
            if covered and step != self.seed.roll(position):
                return turn
        return None

    def extra(self, key: str) -> str | None:
        return next((value for name, value in self.extras if name.lower() == key), None)

    def with_extra(self, key: str, value: str | None) -> "Record":
        """The record with this header line set, or without it for `None`."""
        others = tuple(pair for pair in self.extras if pair[0].lower() != key)
        return replace(self, extras=others if value is None else (*others, (key, value)))
