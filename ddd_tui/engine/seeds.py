"""How a game's rolls follow from its secret seed. `docs/dice.md` gives the method."""

import hashlib
import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from ddd_tui.engine.dice import Die
from ddd_tui.engine.position import Position
from ddd_tui.engine.steps import Roll

SECRET = re.compile(r"[0-9a-z._-]{1,128}")


class Seed(NamedTuple):
    """A secret, the first turn that it rolls for, and the words that players added to it."""

    secret: str
    first_turn: int = 1
    words: tuple[str, ...] = ()

    @classmethod
    def draw(cls, first_turn: int = 1) -> "Seed":
        return cls(os.urandom(16).hex(), first_turn)

    @property
    def seal(self) -> str:
        """A hash that can be shown at the start without giving a roll away."""
        return hashlib.sha256(self.secret.encode()).hexdigest()

    def roll(self, position: Position) -> Roll:
        """This turn's roll. Its numbers depend on the seed and the turn's number alone."""
        first, second = divmod(self._number(str(position.turns + 1)) % 36, 6)
        return Roll(tuple(map(Die, position.hand, (first + 1, second + 1))))

    def lot(self, seats: Sequence[int]) -> list[int]:
        """The seats in a random order that follows from the seed."""
        return sorted(seats, key=lambda seat: self._number(f"lot{seat}"))

    def _number(self, purpose: str) -> int:
        text = ":".join([self.secret, *self.words, purpose])
        return int.from_bytes(hashlib.sha256(text.encode()).digest())
