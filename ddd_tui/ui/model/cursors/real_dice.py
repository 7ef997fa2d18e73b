"""Entering a roll of real dice."""

from dataclasses import dataclass, replace

from ddd_tui.engine import Colour, Die, Roll
from ddd_tui.engine.dice import NUMBERS
from ddd_tui.ui.model.cursors.base import Answer, Cursor


@dataclass(frozen=True)
class Typing(Cursor):
    """Entering the numbers that real dice show."""

    hand: tuple[Colour, ...]
    numbers: tuple[int, ...] = ()
    at: int = 1

    @property
    def ready(self) -> bool:
        return len(self.numbers) == len(self.hand)

    def step(self, across: int, down: int) -> Cursor:
        if down < 0 or (across < 0 and self.ready):
            return self.back()
        return replace(self, at=(self.at - 1 + across) % len(NUMBERS) + 1)

    def type(self, character: str) -> Cursor:
        if character not in map(str, NUMBERS):
            return self
        kept = () if self.ready else self.numbers  # typing on begins the roll again
        return replace(self, numbers=(*kept, int(character)), at=int(character))

    def back(self) -> Cursor:
        return replace(self, numbers=self.numbers[:-1])

    def confirm(self) -> Cursor | Answer:
        if self.ready:
            return Answer(Roll(tuple(map(Die, self.hand, self.numbers))))
        return self.type(str(self.at))

    def point(self, target: object, clicked: bool) -> Cursor | Answer:
        if isinstance(target, int):
            return self.type(str(target)) if clicked else replace(self, at=target)
        return super().point(target, clicked)
