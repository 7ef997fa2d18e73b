"""A position reduced to what a search needs, and the ways in which one turn can change it.

A *race* is the contest for the next place. Colours are replaced by sides: see `ai.turn_order`.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, combinations_with_replacement
from typing import NamedTuple

from ai.turn_order import TurnOrder, dice_by_side, side_of
from ddd_tui.engine import Colour, Position
from ddd_tui.engine.dice import NUMBERS
from ddd_tui.engine.position import PLACES

Hand = tuple[int, ...]
"""The sides of the two dice that are rolled, the lower first."""
Worth = tuple[float, ...]
"""What a position is worth to the side that chooses, followed by its worth to every side.

The chooser's own figure comes first so that `max` picks what the chooser would.
"""

_NO_MATCH: Worth = (-1.0,)


class OpenLane(NamedTuple):
    """An open lane: the placements that it needs, its front number and its dice's sides."""

    to_go: int
    number: int
    dice: tuple[int, ...]


class RaceState(NamedTuple):
    """A race at the start of a turn, from round 2 on."""

    lanes: tuple[OpenLane, ...]
    spare: tuple[int, ...]
    """Each side's dice off the board. From round 3 on, that is the pool."""
    turn_order: TurnOrder
    hopefuls: int
    """How many players can still win if the next place goes to none of them."""

    @classmethod
    def of(cls, position: Position) -> "RaceState":
        seating = position.seating
        lanes = tuple(
            OpenLane(
                position.to_go(lane),
                lane.dice[-1].number,
                sides(position, (die.colour for die in lane.dice)),
            )
            for lane in position.lanes
            if lane.dice
        )
        spare = list(dice_by_side(seating))
        for lane in lanes:
            for side in lane.dice:
                spare[side] -= 1
        second_chance = position.winner is None and len(position.places) < PLACES - 1
        return cls(lanes, tuple(spare), TurnOrder.of(position), seating.players * second_chance)

    def hands(self) -> list[Hand]:
        """Every pair of dice that the mover may roll."""
        if self.turn_order.own_turns:
            return [(self.turn_order.mover,) * 2]
        there = [side for side, count in enumerate(self.spare) if count]
        pairs = combinations_with_replacement(there, 2)
        return [(one, two) for one, two in pairs if one != two or self.spare[one] > 1]

    def placed(self, index: int, hand: Hand, lead: int) -> "RaceState":
        """After the hand goes on a lane that it does not finish, with that number in front."""
        lane = self.lanes[index]
        spare = list(self.spare)
        for side in lane.dice:
            spare[side] += 1
        for side in hand:
            spare[side] -= 1
        lanes = (
            *self.lanes[:index],
            OpenLane(lane.to_go - 1, lead, hand),
            *self.lanes[index + 1 :],
        )
        return RaceState(lanes, tuple(spare), self.turn_order.advanced(), self.hopefuls)

    def passed(self) -> "RaceState":
        return self._replace(turn_order=self.turn_order.advanced())

    def worth(self, shares: list[float]) -> Worth:
        """Each side's chance of the next place as a `Worth`, with the mover as the chooser."""
        if 0 < self.hopefuls < len(shares):
            # A place for a phantom or the neutral colour leaves the win open to every player.
            again = sum(shares[self.hopefuls :]) / self.hopefuls
            shares = [share + again for share in shares[: self.hopefuls]] + shares[self.hopefuls :]
        return (shares[self.turn_order.queue[0]], *shares)

    def home(self, side: int) -> Worth:
        """The worth of that side's die coming home."""
        shares = [0.0] * len(self.spare)
        shares[side] = 1.0
        return self.worth(shares)

    def rolled(
        self, hand: Hand, advance: Callable[[int, Hand], Sequence[Worth]], passed: Worth
    ) -> Worth:
        """The mean over all rolls of the hand, each placed as suits the mover best.

        `advance` gives the worth of placing the hand on a lane, for each leading number.
        """
        # One table for each die that may match, by its number and then by the other's.
        tables: list[list[Sequence[Worth]]] = [[(_NO_MATCH,) * 6] * 6 for _ in hand]
        for index, lane in enumerate(self.lanes):
            if lane.to_go == 1:
                rows: list[Sequence[Worth]] = [[self.home(side)] * 6 for side in reversed(hand)]
            else:
                rows = [advance(index, hand)] * 2
            for table, row in zip(tables, rows, strict=True):
                known = table[lane.number - 1]
                table[lane.number - 1] = row if known[0] is _NO_MATCH else [*map(max, known, row)]
        best = map(max, chain(*tables[0]), chain(*zip(*tables[1], strict=True)))
        ends = [passed if worth is _NO_MATCH else worth for worth in best]
        return tuple([sum(column) / len(NUMBERS) ** 2 for column in zip(*ends, strict=True)])


def sides(position: Position, colours: Iterable[Colour]) -> Hand:
    """The sides that own these colours, sorted."""
    return tuple(sorted([side_of(position.seating, colour) for colour in colours]))


def lane_index(position: Position, number: int) -> int:
    """The index in `RaceState.lanes`, which has only open lanes, of the lane with this number."""
    return sum(bool(lane.dice) for lane in position.lanes[: number - 1])
