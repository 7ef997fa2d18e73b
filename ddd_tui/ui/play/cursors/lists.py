"""Choosing from a short list: a question's options, or the coach's ranking."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ddd_tui.engine import Colour, Take
from ddd_tui.engine.outcomes import Outcome
from ddd_tui.ui.play.cursors.base import Answer, Cursor


@dataclass(frozen=True)
class Asking(Cursor):
    """A question beside the game. Its options are message keys, and the first is harmless."""

    title: str
    options: tuple[str, ...]
    at: int = 0
    preview: Outcome | None = None

    @property
    def shown(self) -> Outcome | None:
        return self.preview

    def step(self, across: int, down: int) -> Cursor:
        return replace(self, at=(self.at + across + down) % len(self.options))

    def confirm(self) -> Answer:
        return Answer(self.options[self.at])

    def point(self, target: object, clicked: bool) -> Cursor | Answer:
        if isinstance(target, str) and target in self.options:
            return Answer(target) if clicked else replace(self, at=self.options.index(target))
        return self


class Rated(NamedTuple):
    outcome: Outcome
    label: str


@dataclass(frozen=True)
class Ranked(Cursor):
    """Moves in the coach's order, with the reason for the first."""

    title: str
    rows: tuple[Rated, ...]
    reason: str = ""
    at: int = 0

    @property
    def shown(self) -> Outcome | None:
        outcome = self.rows[self.at].outcome
        return None if isinstance(outcome.move, Take) else outcome

    @property
    def in_hand(self) -> tuple[Colour, ...]:
        move = self.rows[self.at].outcome.move
        return move.colours if isinstance(move, Take) else ()

    def step(self, across: int, down: int) -> Cursor:
        return replace(self, at=(self.at + across + down) % len(self.rows))

    def confirm(self) -> Answer:
        return Answer(self.rows[self.at].outcome.move)

    def point(self, target: object, clicked: bool) -> Cursor | Answer:
        if not isinstance(target, Rated) or target not in self.rows:
            return self
        row = self.rows.index(target)
        return self.confirm() if clicked and row == self.at else replace(self, at=row)
