"""Choosing where the dice go."""

from dataclasses import dataclass, replace
from typing import Self

from ddd_tui.engine import Die, Place, Start
from ddd_tui.engine.outcomes import Outcome
from ddd_tui.pages.blocks.game import lane_of, safest
from ddd_tui.ui.model.cursors.base import SWAP, Answer, Cursor, LaneTarget


@dataclass(frozen=True)
class Placing(Cursor):
    """Choosing among placements: up and down for the lane, left and right for the leader."""

    choices: tuple[Outcome, ...]
    at: Outcome

    @classmethod
    def begin(cls, choices: tuple[Outcome, ...]) -> Self:
        return cls(choices, safest(choices))

    @property
    def shown(self) -> Outcome:
        return self.at

    @property
    def at_one_click(self) -> bool:
        return True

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
        return safest(tuple(ways))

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
            target = self.shown_on(target.number)
        if isinstance(target, Outcome) and target in self.choices:
            # A click places only what is already previewed, so nothing is played unseen.
            return self.confirm() if clicked and target == self.at else replace(self, at=target)
        return self.step(1, 0) if clicked and target == SWAP else super().point(target, clicked)


def _lead(outcome: Outcome) -> Die:
    assert isinstance(outcome.move, Start | Place)
    return outcome.move.dice[-1]
