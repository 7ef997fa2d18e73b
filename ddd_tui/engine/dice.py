"""The eighteen dice and their colours."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

DICE_A_COLOUR = 3
NUMBERS = range(1, 7)


class Colour(StrEnum):
    """A colour, which equals its letter."""

    RED = "R"
    BLUE = "B"
    GREEN = "G"
    YELLOW = "Y"
    PURPLE = "P"
    ORANGE = "O"


COLOURS = tuple(Colour)
_RANK = {colour: rank for rank, colour in enumerate(COLOURS)}


class Die(NamedTuple):
    """A die that shows a number."""

    colour: Colour
    number: int

    def __str__(self) -> str:
        return f"{self.colour}{self.number}"


def sort_colours(colours: Iterable[Colour]) -> tuple[Colour, ...]:
    """The colours in `RBGYPO` order."""
    return tuple(sorted(colours, key=_RANK.__getitem__))


def sort_dice(dice: Iterable[Die]) -> tuple[Die, ...]:
    """The dice in `RBGYPO` order, and the lower number first within a colour."""
    return tuple(sorted(dice, key=lambda die: (_RANK[die.colour], die.number)))
