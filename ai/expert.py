"""The `expert` level: perfect in the standard duel, and self-taught everywhere else."""

from collections.abc import Sequence

from ai import expectimax, files
from ddd_tui.engine import Move, Position


def choose(position: Position, moves: Sequence[Move]) -> Move:
    if files.problem():
        return expectimax.choose(position, moves)
    from ai.evaluation import judgement  # numpy is slow to import, and only this level needs it

    worth = judgement.by_move(position)[judgement.aim(position), position.mover]
    return moves[int(worth.argmax())]
