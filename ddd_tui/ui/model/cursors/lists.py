"""Choosing from a short list: a question's options, or the coach's ranking."""

from dataclasses import dataclass, replace

from ddd_tui.engine import Colour, Take
from ddd_tui.engine.outcomes import Outcome
from ddd_tui.pages.blocks.common import Offer
from ddd_tui.pages.blocks.game import Rated
from ddd_tui.ui.model.cursors.base import Answer, Cursor


@dataclass(frozen=True)
class Asking(Cursor):
    """A question beside the game. Its first option is harmless."""

    title: str
    options: tuple[Offer, ...]
    at: int = 0
    about: Outcome | None = None
    """The move in question, which is shown meanwhile."""
    reason: str = ""
    """Why it is asked, for the commentary."""

    @property
    def shown(self) -> Outcome | None:
        return _placement(self.about)

    @property
    def in_hand(self) -> tuple[Colour, ...]:
        return _pick(self.about)

    @property
    def at_one_click(self) -> bool:
        return True

    def step(self, across: int, down: int) -> Cursor:
        return replace(self, at=(self.at + across + down) % len(self.options))

    def confirm(self) -> Answer:
        return Answer(self.options[self.at])

    def point(self, target: object, clicked: bool) -> Cursor | Answer:
        if isinstance(target, Offer) and target in self.options:
            return Answer(target) if clicked else replace(self, at=self.options.index(target))
        return self


@dataclass(frozen=True)
class Ranked(Cursor):
    """Moves in the coach's order, each with its reason."""

    title: str
    rows: tuple[Rated, ...]
    at: int = 0
    playable: bool = False

    @property
    def reason(self) -> str:
        return self.rows[self.at].reason

    @property
    def shown(self) -> Outcome | None:
        return _placement(self.rows[self.at].outcome)

    @property
    def in_hand(self) -> tuple[Colour, ...]:
        return _pick(self.rows[self.at].outcome)

    @property
    def at_one_click(self) -> bool:
        return True

    def step(self, across: int, down: int) -> Cursor:
        return replace(self, at=(self.at + across + down) % len(self.rows))

    def confirm(self) -> Cursor | Answer:
        return Answer(self.rows[self.at].outcome.move) if self.playable else self

    def point(self, target: object, clicked: bool) -> Cursor | Answer:
        if not isinstance(target, Rated) or target not in self.rows:
            return self
        row = self.rows.index(target)
        return self.confirm() if clicked and row == self.at else replace(self, at=row)


def _placement(outcome: Outcome | None) -> Outcome | None:
    return None if outcome and isinstance(outcome.move, Take) else outcome


def _pick(outcome: Outcome | None) -> tuple[Colour, ...]:
    return outcome.move.colours if outcome and isinstance(outcome.move, Take) else ()
