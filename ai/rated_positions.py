"""Positions of the standard duel for practice, each rated by how hard it is.

`scripts/train/rate_positions.py` makes the file. A position is posed with its numbers, lanes and
colours shuffled, which changes no chance, so that it is not known by sight when it comes again.
"""

from functools import cache
from random import Random

from ai import files
from ai.accuracy import MistakeKind
from ai.findings import RatedPosition
from ddd_tui.engine import Die, Position, read_position
from ddd_tui.engine.dice import NUMBERS, sort_colours, sort_dice

_NEAREST = 60
"""How many positions a draw chooses among."""


def draw(seed: str, rating: float, kind: MistakeKind | None = None) -> RatedPosition:
    """One of about this rating, or as near to it as there are any."""
    lots = Random(seed)
    fitting = [row for row in _rows() if kind in (None, row[1])]
    nearest = sorted(fitting, key=lambda row: abs(row[0] - rating))[:_NEAREST]
    rated, its_kind, id_ = lots.choice(nearest)
    return RatedPosition(_shuffled(read_position(id_), lots), rated, its_kind)


@cache
def _rows() -> list[tuple[int, MistakeKind, str]]:
    lines = bytes(files.read(files.POSITIONS)).decode().splitlines()
    return [(int(rating), MistakeKind(kind), id_) for rating, kind, id_ in map(str.split, lines)]


def _shuffled(position: Position, lots: Random) -> Position:
    numbers = dict(zip(NUMBERS, lots.sample(NUMBERS, len(NUMBERS)), strict=True))
    colours = {
        old: new
        for seat in position.seating.seats
        for old, new in zip(seat, lots.sample(seat, len(seat)), strict=True)
    }

    def changed(dice: tuple[Die, ...]) -> tuple[Die, ...]:
        return tuple(Die(colours[colour], numbers[number]) for colour, number in dice)

    lanes = lots.sample(position.lanes, len(position.lanes))
    return position._replace(
        lanes=tuple(lane._replace(dice=changed(lane.dice)) for lane in lanes),
        pool=sort_colours(map(colours.__getitem__, position.pool)),
        taken=sort_colours(map(colours.__getitem__, position.taken)),
        roll=sort_dice(changed(position.roll)),
    )
