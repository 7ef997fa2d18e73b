"""Playing on from a turn of a stored game."""

from ddd_tui.config.game import DEFAULT_LEVEL
from ddd_tui.engine import Player, Record
from ddd_tui.engine.extras import marked_helped
from ddd_tui.engine.record import HUMAN


def second_try(record: Record, seat: int | None) -> Record:
    """The same position as a game of its own, with new dice. Knowing the first try is a help."""
    players = list(record.players)
    if seat is not None:  # the other people are not here to play
        players = [
            Player(DEFAULT_LEVEL, player.name) if player.human and number != seat else player
            for number, player in enumerate(players)
        ]
    if not any(player.human for player in players):
        seat = record.seating.owner(record.position.colour) or 0
        players[seat] = players[seat]._replace(kind=HUMAN)
    fresh = Record(record.seating, tuple(players), record.length, record.steps)
    return marked_helped(fresh)
