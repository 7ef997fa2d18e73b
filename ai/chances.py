"""Each player's chance of winning, and what a roll does to it.

Figures are by seat, for the players only. Everyone is taken to play on as `expert` would. If the
expert's data cannot be read, `ai.files.DataError` is raised.
"""

from itertools import product

from ai.evaluation import judgement
from ai.evaluation.races import WIN
from ddd_tui.engine import Position, Roll, apply
from ddd_tui.engine.dice import NUMBERS

_ROLLS = {dice: list(product(NUMBERS, repeat=dice)) for dice in (1, 2)}
"""By the count of dice: the numbers of `possible_rolls`, in its order. Making dice is slower."""


def chances(position: Position) -> tuple[float, ...]:
    """Each player's chance of winning, in any phase. The sum is below 1 if nobody might win."""
    seats = range(position.seating.players)
    if _decided(position):
        return tuple(float(seat == position.winner) for seat in seats)
    return tuple(judgement.outlook(position)[WIN, : len(seats)].tolist())


def is_exact(position: Position) -> bool:
    """Whether `chances` are solved or certain, and not estimates."""
    return _decided(position) or judgement.is_solved(position)


def luck(position: Position, roll: Roll) -> tuple[float, ...]:
    """The chances after this roll, less their mean over all rolls. So on average luck is zero."""
    apply(position, roll)  # refuses a roll that does not belong here
    players = position.seating.players
    if _decided(position):
        return (0.0,) * players
    after = judgement.by_roll(position)[WIN, :players].astype(float)
    # Two dice of one colour show 2 and 5 in two ways, which are one roll.
    numbers = [die.number for die in roll.dice]
    alike = len(set(position.hand)) == 1
    ways = [numbers, numbers[::-1]] if alike else [numbers]
    index = [_ROLLS[len(numbers)].index(tuple(way)) for way in ways]
    return tuple((after[:, index].mean(axis=1) - after.mean(axis=1)).tolist())


def _decided(position: Position) -> bool:
    return position.winner is not None or position.finished
