"""The order in which the sides take their turns.

A *side* is an owner of dice: a player, a phantom, or the neutral colour.
Sides are numbered like seats, with the neutral colour last.
"""

from typing import NamedTuple

from ddd_tui.engine import Colour, Position, Seating
from ddd_tui.engine.dice import DICE_A_COLOUR


class TurnOrder(NamedTuple):
    """The turn order from round 2 on."""

    queue: tuple[int, ...]
    """The sides that take turns, the mover first."""
    own_turns: int
    """How many turns of round 2 are left, in which the mover must roll their own dice."""

    @classmethod
    def of(cls, position: Position) -> "TurnOrder":
        seating = position.seating
        order = [colour for colour in seating.order if colour != seating.neutral]
        now = order.index(position.colour)
        queue = dict.fromkeys(side_of(seating, colour) for colour in order[now:] + order[:now])
        return cls(tuple(queue), len(order) - now if position.round == 2 else 0)

    @property
    def mover(self) -> int:
        return self.queue[0]

    def advanced(self) -> "TurnOrder":
        return TurnOrder(self.queue[1:] + self.queue[:1], max(self.own_turns - 1, 0))


def side_of(seating: Seating, colour: Colour) -> int:
    seat = seating.seat_of(colour)
    return len(seating.sides) if seat is None else seat


def dice_by_side(seating: Seating) -> tuple[int, ...]:
    """How many dice each side has in the game."""
    each = len(seating.seats[0])
    return (each * DICE_A_COLOUR,) * (len(seating.order) // each)
