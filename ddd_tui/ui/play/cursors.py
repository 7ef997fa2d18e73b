"""Where a player stands in making up their mind. Each cursor is a value: input gives a new one.

`confirm` and `point` may give an answer instead: a move, a roll, or an option of a question.
"""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from ddd_tui.engine import Colour, Die, Move, Place, Position, Roll, Start, Take
from ddd_tui.engine.dice import NUMBERS
from ddd_tui.engine.outcomes import Outcome


class Answer(NamedTuple):
    value: Move | Roll | str


class LaneTarget(NamedTuple):
    number: int


class Control(NamedTuple):
    """A button for the mouse that does what a key does: `confirm`, `back` or `swap`."""

    name: str


CONFIRM, BACK, SWAP = Control("confirm"), Control("back"), Control("swap")


class Cursor:
    """Ignores everything. Each kind of cursor answers to the input that makes sense for it."""

    @property
    def shown(self) -> Outcome | None:
        """The placement to preview on the board."""
        return None

    @property
    def in_hand(self) -> tuple[Colour, ...]:
        """The dice to show as taken from the pool."""
        return ()

    def step(self, across: int, down: int) -> "Cursor":
        return self

    def type(self, character: str) -> "Cursor":
        return self

    def back(self) -> "Cursor":
        return self

    def confirm(self) -> "Cursor | Answer":
        return self

    def point(self, target: object, clicked: bool) -> "Cursor | Answer":
        if clicked and target == CONFIRM:
            return self.confirm()
        return self.back() if clicked and target == BACK else self


def by_owner(position: Position, seat: int | None) -> list[tuple[int | None, tuple[Colour, ...]]]:
    """Every colour in play under its seat, with this seat first and the neutral colour last."""
    seating = position.seating
    groups: list[tuple[int | None, tuple[Colour, ...]]] = list(enumerate(seating.sides))
    groups.sort(key=lambda group: group[0] != seat)
    return [*groups, (None, (seating.neutral,))] if seating.neutral else groups


@dataclass(frozen=True)
class Picking(Cursor):
    """Taking two dice from the pool. `pool` is in the order in which the stacks are shown."""

    pool: tuple[Colour, ...]
    at: Colour
    taken: tuple[Colour, ...] = ()

    @classmethod
    def begin(cls, position: Position) -> Self:
        order = [colour for _, colours in by_owner(position, position.mover) for colour in colours]
        pool = tuple(sorted(position.pool, key=order.index))
        return cls(pool, pool[0])

    @property
    def ready(self) -> bool:
        return len(self.taken) == 2

    @property
    def in_hand(self) -> tuple[Colour, ...]:
        return self.taken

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

    def type(self, character: str) -> Cursor:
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
        if isinstance(target, Colour) and target in self.stacks and not self.ready:
            return self.type(target) if clicked else replace(self, at=target)
        return super().point(target, clicked)


@dataclass(frozen=True)
class Placing(Cursor):
    """Choosing among placements: up and down for the lane, left and right for the leader."""

    choices: tuple[Outcome, ...]
    at: Outcome

    @classmethod
    def begin(cls, choices: tuple[Outcome, ...]) -> Self:
        return cls(choices, _safest(choices))

    @property
    def shown(self) -> Outcome:
        return self.at

    @property
    def lanes(self) -> list[int]:
        return list(dict.fromkeys(map(lane_of, self.choices)))

    def on_lane(self, lane: int) -> list[Outcome]:
        return [choice for choice in self.choices if lane_of(choice) == lane]

    def shown_on(self, lane: int) -> Outcome:
        """The way round that the cursor would take on this lane."""
        if lane == lane_of(self.at):
            return self.at
        ways = sorted(self.on_lane(lane), key=lambda way: _lead(way) != _lead(self.at))
        return _safest(tuple(ways))

    def step(self, across: int, down: int) -> Cursor:
        here, lanes = lane_of(self.at), self.lanes
        if down:
            return replace(self, at=self.shown_on(lanes[(lanes.index(here) + down) % len(lanes)]))
        others = [choice for choice in self.choices if _lead(choice) != _lead(self.at)]
        nearest = min(others, key=lambda choice: abs(lane_of(choice) - here), default=self.at)
        return replace(self, at=nearest)

    def type(self, character: str) -> Cursor:
        if character == str(lane_of(self.at)):
            return self.step(1, 0) if len(self.on_lane(lane_of(self.at))) > 1 else self
        if character in map(str, self.lanes):
            return replace(self, at=self.shown_on(int(character)))
        led = [choice for choice in self.choices if _lead(choice).colour == character.upper()]
        return self.step(1, 0) if led and self.at not in led else self

    def confirm(self) -> Answer:
        return Answer(self.at.move)

    def point(self, target: object, clicked: bool) -> Cursor | Answer:
        if isinstance(target, LaneTarget) and target.number in self.lanes:
            # A click places only what is already previewed, so nothing is played unseen.
            if clicked and target.number == lane_of(self.at):
                return self.confirm()
            return replace(self, at=self.shown_on(target.number))
        return self.step(1, 0) if clicked and target == SWAP else super().point(target, clicked)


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
        if self.ready or character not in map(str, NUMBERS):
            return self
        return replace(self, numbers=(*self.numbers, int(character)), at=int(character))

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


def lane_of(outcome: Outcome) -> int:
    assert isinstance(outcome.move, Start | Place)
    return outcome.move.lane


def _lead(outcome: Outcome) -> Die:
    assert isinstance(outcome.move, Start | Place)
    return outcome.move.dice[-1]


def _safest(choices: tuple[Outcome, ...]) -> Outcome:
    """People press Enter out of habit, so a gift to a rival is never the first thing offered."""
    return min(choices, key=lambda choice: choice.gift)
