"""Seeded games and drawn positions for the tests of the computer players."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from random import Random

from ai.levels import choose
from ddd_tui.engine import (
    Colour,
    Die,
    Lane,
    Phase,
    Player,
    Position,
    Record,
    Seating,
    apply,
    legal_moves,
    possible_rolls,
    read_step,
)
from ddd_tui.engine.dice import sort_colours
from ddd_tui.engine.seating import SHAPES

DUEL = Seating.standard(2)
PHANTOMS = Seating.standard(4)
SEATINGS = [Seating.standard(*shape) for shape in SHAPES]
SEATINGS.append(replace(PHANTOMS, order=tuple(map(Colour, "PRBOGY"))))


def name(seating: Seating) -> str:
    return f"{seating.players}-{''.join(seating.order)}"


@cache
def game(seating: Seating, seed: int, length: int = 12, level: str | None = None) -> Record:
    """A whole game: of random moves, or with one level in every seat."""
    dice = Random(seed)
    position, steps = Position.opening(seating, length), []
    while not position.finished:
        if level and position.phase is not Phase.ROLL:
            steps.append(choose(level, position))
        else:
            steps.append(dice.choice(legal_moves(position) or possible_rolls(position)))
        position = apply(position, steps[-1])
    return Record(seating, (Player("random"),) * len(seating.sides), length, tuple(steps))


def positions(seating: Seating, seed: int, *phases: Phase, length: int = 12) -> Iterator[Position]:
    """The positions of a random game that are in one of these phases, from round 2 on."""
    for position, _ in game(seating, seed, length).history():
        if position.round > 1 and position.phase in phases:
            yield position


def turn_starts(seating: Seating, seed: int, length: int = 12) -> Iterator[Position]:
    every = positions(seating, seed, Phase.TAKE, Phase.ROLL, length=length)
    return (position for position in every if not position.taken)


def board(
    lanes: str, *steps: str, seating: Seating = DUEL, length: int = 12, places: str = ""
) -> Position:
    """Red's turn in round 3, then the steps. A lane is its front space and dice: `10 G2 B5`."""
    drawn = []
    for space, *dice in map(str.split, lanes.split(",")):
        drawn.append(Lane(int(space), tuple(Die(Colour(c), int(n)) for c, n in dice)))
    pool = list(seating.order * 3)
    for lane in drawn:
        for die in lane.dice:
            pool.remove(die.colour)
    turns = 2 * len(seating.order) - bool(seating.neutral)
    position = Position(
        length, seating, tuple(drawn), sort_colours(pool), turns, tuple(map(Colour, places))
    )
    for step in steps:
        position = apply(position, read_step(step))
    return position
