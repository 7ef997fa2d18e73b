"""Random numbers for the bots, seeded from the position so that games repeat."""

from collections.abc import Sequence
from random import Random

from ddd_tui.engine import Move, Position


def rng_for(position: Position) -> Random:
    """A generator that is the same for the same position, in any process."""
    lanes = [f"{lane.space}{''.join(map(str, lane.dice))}" for lane in position.lanes]
    # Random digests a string with SHA-512, so this does not depend on the process's hash seed.
    return Random(" ".join([str(position.turns), *lanes, *map(str, position.roll)]))


def choose(position: Position, moves: Sequence[Move]) -> Move:
    """The `random` level: any legal move."""
    return rng_for(position).choice(moves)


def shuffled(position: Position, moves: Sequence[Move]) -> list[Move]:
    """The moves in random order, to break ties. Otherwise every bot would take red's dice first."""
    return rng_for(position).sample(moves, len(moves))
