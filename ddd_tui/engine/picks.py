"""A duel's picks by what matters: how many of the two dice are the mover's own."""

from ddd_tui.engine.position import Phase, Position
from ddd_tui.engine.rules import legal_moves
from ddd_tui.engine.steps import Take

OWN_COUNTS = (0, 1, 2)


def duel_picks(position: Position) -> dict[int, Take]:
    """A pick for each number of own dice that the pool allows. Empty unless a duel asks for one."""
    picks: dict[int, Take] = {}
    if position.seating.players == 2 and position.phase is Phase.TAKE:
        for move in legal_moves(position):
            assert isinstance(move, Take)
            owners = [*map(position.seating.owner, move.colours)]
            picks.setdefault(owners.count(position.mover), move)
    return picks
