"""Positions drawn as text, and steps as they are written."""

from contextlib import contextmanager
from functools import reduce

import pytest

from ddd_tui.engine import (
    Colour,
    Die,
    Lane,
    Position,
    RuleError,
    Seating,
    apply,
    legal_moves,
    read_step,
)
from ddd_tui.engine.dice import sort_colours
from ddd_tui.engine.notation import read_colours

DUEL = Seating.standard(2)


def board(drawing, pool="", *, seating=DUEL, places=""):
    """Red's turn in round 3, on a track that is as long as it is drawn.

    One row a lane and one word a space, from the start to the finish: `.` or a die. An `x` on the
    finish closes the lane. Lanes that are not drawn are empty.
    """
    rows = [row.split() for row in drawing.strip().splitlines()]
    lanes = [*map(_lane, rows), *[Lane()] * (6 - len(rows))]
    turns = 2 * len(seating.order) - (seating.neutral is not None)
    colours = sort_colours(read_colours(pool))
    return Position(len(rows[0]) - 1, seating, tuple(lanes), colours, turns, read_colours(places))


def _lane(row):
    space = max((space for space, word in enumerate(row) if word != "."), default=0)
    dice = (Die(Colour(word[0]), int(word[1])) for word in row if word not in ".x")
    return Lane(space, tuple(dice))


def after(position, *steps):
    return reduce(apply, map(read_step, steps), position)


def rolled(position, dice):
    """The position once dice such as `R5 Y2` are taken, if they have to be, and rolled."""
    take = [dice[0] + dice[3]] if position.round > 2 else []
    return after(position, *take, f"{dice} ?")


def played(position, *turns):
    """The position after whole turns, such as `R5 Y2 @3`."""
    for turn in turns:
        position = after(rolled(position, turn.rpartition(" ")[0]), turn)
    return position


def moves(position):
    return {str(move) for move in legal_moves(position)}


@contextmanager
def refused(fault, line=None):
    with pytest.raises(RuleError) as caught:
        yield
    assert (caught.value.fault, caught.value.line) == (fault, line)
