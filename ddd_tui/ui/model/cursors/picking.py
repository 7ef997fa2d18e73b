"""Taking two dice from the pool."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from ddd_tui.engine import Colour, Position, Take
from ddd_tui.pages.blocks.game import by_owner
from ddd_tui.ui.model.cursors.base import Answer, Cursor


class QuickPick(NamedTuple):
    """A duel's whole pick, made by one key or tap."""

    own: int
    move: Take


def quick_key(own: int) -> str:
    return str(own + 1)


@dataclass(frozen=True)
class Picking(Cursor):
    """Taking two dice from the pool. `pool` is in the order in which the stacks are shown."""

    pool: tuple[Colour, ...]
    at: Colour
    taken: tuple[Colour, ...] = ()
    quick: tuple[QuickPick, ...] = ()

    @classmethod
    def begin(cls, position: Position, picks: dict[int, Take]) -> Self:
        order = [colour for _, colours in by_owner(position, position.mover) for colour in colours]
        pool = tuple(sorted(position.pool, key=order.index))
        quick = tuple(QuickPick(*pick) for pick in picks.items())
        return cls(pool, pool[0], quick=quick)

    @property
    def ready(self) -> bool:
        return len(self.taken) == 2

    @property
    def in_hand(self) -> tuple[Colour, ...]:
        return self.taken

    @property
    def at_one_click(self) -> bool:
        return bool(self.quick)

    @property
    def stacks(self) -> list[Colour]:
        """The colours that are still there to take."""
        return list(Counter(self.pool) - Counter(self.taken))

    def step(self, across: int, down: int) -> Cursor:
        if down < 0 or (across < 0 and self.ready):  # so that the arrows alone can undo a pick
            return self.back()
        if self.ready:
            return self
        stacks = self.stacks
        return replace(self, at=stacks[(stacks.index(self.at) + across) % len(stacks)])

    def type(self, character: str) -> Cursor | Answer:
        if pick := next((each for each in self.quick if quick_key(each.own) == character), None):
            return Answer(pick.move)
        colour = next((c for c in self.stacks if c == character.upper()), None)
        if colour is None or self.ready:
            return self
        taken = replace(self, taken=(*self.taken, colour))
        onwards = (*self.pool[self.pool.index(colour) :], *reversed(self.pool))
        return replace(taken, at=next(c for c in onwards if c in taken.stacks))

    def back(self) -> Cursor:
        return replace(self, at=self.taken[-1], taken=self.taken[:-1]) if self.taken else self

    def confirm(self) -> Cursor | Answer:
        return Answer(Take(self.taken)) if self.ready else self.type(self.at)

    def point(self, target: object, clicked: bool) -> Cursor | Answer:
        if clicked and isinstance(target, QuickPick) and target in self.quick:
            return Answer(target.move)
        if isinstance(target, Colour) and target in self.stacks and not self.ready:
            return self.type(target) if clicked else replace(self, at=target)
        return super().point(target, clicked)
