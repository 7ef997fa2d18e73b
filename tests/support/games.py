"""Whole games: one written out, and any number played at random."""

from dataclasses import replace
from random import Random

from ddd_tui.engine import Phase, Player, Record, Seating, apply, legal_moves, read_record
from ddd_tui.engine.seating import SHAPES
from ddd_tui.engine.seeds import Seed

SEATINGS = [Seating.standard(players, colours) for players, colours in SHAPES]

HEADER = """\
format: 1
length: 4
order: RBGYPO
seat: RGP human Anna
seat: BYO heuristic Bot
"""

TURNS = """\
R: R1 @1
B: B2 @2
G: G3 @3
Y: Y4 @4
P: P5 @5
O: O5 @6
R: R1 R2 @1
B: B6 B6 pass
G: G3 G3 @3
Y: Y4 Y4 @4
P: P6 P6 pass
O: O6 O6 pass
R: B2 R6 @1
B: O3 B1 @3
G: P4 R1 @4
""".splitlines(keepends=True)

SHORT_GAME = f"{HEADER}\n{''.join(TURNS)}result: RBR\n"


def short_game(turns, then="", header=HEADER):
    """The text of the short game's first turns. Turn `n` is on line `n + 6`."""
    return f"{header}\n{''.join(TURNS[:turns])}{then}"


def short_record(turns, then="", header=HEADER):
    return read_record(short_game(turns, then, header))


def opening(seating=SEATINGS[0], length=4, seed="test", kind="human"):
    players = [Player(kind, f"Seat {seat}") for seat in range(seating.players)]
    phantoms = [Player("heuristic")] * len(seating.phantoms)
    return Record(seating, (*players, *phantoms), length, seed=Seed(seed))


def random_game(record, variation=0):
    """The record played to its end, with the seed's rolls and moves picked at random."""
    random, position, steps = Random(variation), record.position, list(record.steps)
    while not position.finished:
        assert position.turns < 2000, "the game does not end"
        rolling = position.phase is Phase.ROLL
        steps.append(
            record.seed.roll(position) if rolling else random.choice(legal_moves(position))
        )
        position = apply(position, steps[-1])
    return replace(record, steps=tuple(steps))
