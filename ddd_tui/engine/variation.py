"""Steps from any position, which need not have come from a game."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, reduce

from ddd_tui.engine.position import Position
from ddd_tui.engine.record import HUMAN, Player, Record
from ddd_tui.engine.rules import apply
from ddd_tui.engine.steps import Step, Take


@dataclass(frozen=True)
class Variation:
    start: Position
    players: tuple[Player, ...]
    steps: tuple[Step, ...] = ()

    @classmethod
    def of(cls, record: Record) -> "Variation":
        return cls(record.opening, record.players, record.steps)

    @classmethod
    def at(cls, position: Position) -> "Variation":
        """Between players who have no names."""
        return cls(position, (Player(HUMAN),) * len(position.seating.sides))

    @cached_property
    def position(self) -> Position:
        return reduce(apply, self.steps, self.start)

    @property
    def record(self) -> Record | None:
        """If it begins at the opening. A record cannot end with dice that are only taken."""
        if self.start.turns or self.start.roll:
            return None
        steps = self.steps[:-1] if self.steps and isinstance(self.steps[-1], Take) else self.steps
        return Record(self.start.seating, self.players, self.start.length, steps)

    def history(self) -> Iterator[tuple[Position, Step]]:
        """Each step, with the position in which it was made."""
        position = self.start
        for step in self.steps:
            yield position, step
            position = apply(position, step)

    def cut(self, steps: int) -> "Variation":
        return replace(self, steps=self.steps[:steps])

    def then(self, *steps: Step) -> "Variation":
        """Raises `RuleError` for an illegal step."""
        reduce(apply, steps, self.position)
        return replace(self, steps=(*self.steps, *steps))
