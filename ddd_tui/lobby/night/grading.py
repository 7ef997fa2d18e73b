"""Works out the accuracy and the costliest mistake of each player in a night's games."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from ai.accuracy import ABOUT_EQUAL
from ai.coach import Coach
from ai.findings import Decision, stakes_of
from ddd_tui.bus.night_view import NightMistake
from ddd_tui.bus.problems import ProblemError
from ddd_tui.engine.forfeits import own_turns
from ddd_tui.lobby.context import LobbyContext
from ddd_tui.storage.server import games, nights
from ddd_tui.storage.server.nights import NightPlayer


class NightGrader:
    """It works in the background, and calls `on_stored` after each game."""

    def __init__(self, context: LobbyContext, coach: Coach, on_stored: Callable[[], None]) -> None:
        self._context, self._coach, self._on_stored = context, coach, on_stored
        self._grading: set[str] = set()

    @property
    def busy(self) -> bool:
        return bool(self._grading)

    def catch_up(self, players: Iterable[NightPlayer]) -> None:
        """Begin on each of their games that has no grades yet."""
        ungraded: dict[str, dict[int, int]] = {}
        for player in players:
            for result in (each for each in player.results if each.at_stake is None):
                ungraded.setdefault(result.game, {})[player.id] = result.seat
        for game in ungraded.keys() - self._grading:
            self._grading.add(game)
            self._context.in_background(self._grade(game, ungraded[game]))

    async def _grade(self, game: str, seats: dict[int, int]) -> None:
        try:
            decisions = await self._own_decisions(game)
            for player, seat in seats.items():
                grades = stakes_of(decisions, seat), _costliest_mistake(decisions, seat)
                await self._context.database.write(nights.grade, player, game, *grades)
            self._on_stored()
        finally:
            self._grading.discard(game)

    async def _own_decisions(self, game: str) -> list[Decision]:
        """Without the computer's for a forfeited seat. Empty if the game cannot be judged."""
        row = await self._context.database.read(games.load, game)
        with suppress(ProblemError):
            if row:
                record = row.parse().record
                judged = await self._coach.decisions(record)
                return [each for each in judged if each.turn <= own_turns(record, each.seat)]
        return []


def _costliest_mistake(decisions: Sequence[Decision], seat: int) -> NightMistake | None:
    costly = (each for each in decisions if each.seat == seat and each.loss >= ABOUT_EQUAL)
    worst = max(costly, key=lambda each: each.loss, default=None)
    return worst and NightMistake(worst.turn, worst.step, worst.played, worst.best, worst.loss)
