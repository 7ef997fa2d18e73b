"""The game that a club night's table plays."""

from collections.abc import Sequence
from dataclasses import replace

from ddd_tui.bus.room_view import RoomKind, RoomOptions
from ddd_tui.config.game import DEFAULT_LEVEL, GameConfig
from ddd_tui.config.setup import new_game
from ddd_tui.engine import Player, Seating
from ddd_tui.engine.record import HUMAN
from ddd_tui.engine.seating import SHAPES
from ddd_tui.lobby import codes
from ddd_tui.storage.server.games import StoredGame
from ddd_tui.storage.server.members import Member


def night_game(night: int, people: Sequence[Member]) -> StoredGame:
    """They move in this order. It has the fewest colours, so that a phantom seldom wins."""
    count = len(people)
    seating = Seating.standard(count, min(colours for n, colours in SHAPES if n == count))
    phantoms = [Player(DEFAULT_LEVEL)] * len(seating.phantoms)
    players = (*(Player(HUMAN, each.name) for each in people), *phantoms)
    record = replace(new_game(GameConfig(seating, players)), seating=seating)
    seats = {each.id: seat for seat, each in enumerate(people)}
    return StoredGame(
        codes.record_id(),
        record,
        seats,
        "",
        RoomOptions(kind=RoomKind.NIGHT, night=night),
        shared=True,
    )
