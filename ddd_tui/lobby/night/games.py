"""A night's games: how each is set up, and how it is graded afterwards."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ai.accuracy import ABOUT_EQUAL
from ai.coach import Coach
from ai.findings import Decision, stakes_of
from ddd_tui.bus.night_view import NightMistake
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.room_view import RoomOptions
from ddd_tui.config.game import DEFAULT_LEVEL, GameConfig
from ddd_tui.engine import Player, Seating
from ddd_tui.engine.forfeits import own_turns
from ddd_tui.engine.record import HUMAN
from ddd_tui.engine.seating import SHAPES
from ddd_tui.lobby import codes
from ddd_tui.storage.server import games, nights
from ddd_tui.storage.server.database import Database
from ddd_tui.storage.server.games import StoredGame
from ddd_tui.storage.server.members import Member
from ddd_tui.table.setup import new_game


def night_game(night: int, people: Sequence[Member]) -> StoredGame:
    """They move in this order. It has the fewest colours, so that a phantom seldom wins."""
    count = len(people)
    seating = Seating.standard(count, min(colours for n, colours in SHAPES if n == count))
    phantoms = [Player(DEFAULT_LEVEL)] * len(seating.phantoms)
    players = (*(Player(HUMAN, each.name) for each in people), *phantoms)
    record = replace(new_game(GameConfig(seating, players)), seating=seating)
    seats = {each.id: seat for seat, each in enumerate(people)}
    return StoredGame(codes.record_id(), record, seats, "", RoomOptions(night=night), shared=True)


async def grade(database: Database, coach: Coach, game: str, seats: dict[int, int]) -> None:
    """Store the accuracy of these players, each given with their seat.

    Moves that the computer made for them are left out. If the game or the coach's data has gone,
    nothing was at stake.
    """
    row = await database.read(games.load, game)
    decisions: list[Decision] = []
    with suppress(ProblemError):
        if row:
            record = row.parse().record
            judged = await coach.decisions(record)
            decisions = [each for each in judged if each.turn <= own_turns(record, each.seat)]
    for player, seat in seats.items():
        costly = (each for each in decisions if each.seat == seat and each.loss >= ABOUT_EQUAL)
        worst = max(costly, key=lambda each: each.loss, default=None)
        mistake = worst and NightMistake(
            worst.turn, worst.step, worst.played, worst.best, worst.loss
        )
        await database.write(nights.grade, player, game, stakes_of(decisions, seat), mistake)
