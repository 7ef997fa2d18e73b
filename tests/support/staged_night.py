"""A night of thirty as its screens are told of it, the same every time."""

from dataclasses import replace

from ddd_tui.bus.night_view import (
    FeaturedGame,
    LastNightGame,
    NightActivity,
    NightMistake,
    NightRow,
    NightStage,
    NightStandings,
    NightSummary,
    NightView,
    ProjectorView,
)
from ddd_tui.engine import Player
from ddd_tui.engine.record import HUMAN
from ddd_tui.runtime.streams import Broadcast
from tests.support import moments

NAMES = """chloe Dávid hana bence anna emese farid ~gergő ivan julia kamil lena marek nora oskar
petra quinn réka sami tibor ulla viktor wanda xenia yusuf zsófi Konstantinapoly ~mo 花子 ábel"""


def _row(index, name):
    wins = max(9 - index // 2 - min(index, 2), 0)
    activity = NightActivity.WAITING if index % 4 == 0 else NightActivity.PLAYING
    return NightRow(index + 1, name, 2 * wins, 11 - index // 4, wins, 94.0 - index, activity)


class StagedNight:
    """Stands in for the night's two topics of one client."""

    def __init__(self, client):
        self._record = moments.game_until(lambda position: position.turns > 34)
        self._changes = Broadcast()
        self.set(NightStage.RUNNING)
        client.club.night_views = lambda: self._follow(self._own_view)
        client.club.projector_views = lambda: self._follow(self._projector_view)
        client.club.record = self._last_record

    def set(self, stage, activity=NightActivity.WAITING, people=30):
        rows = [_row(*each) for each in enumerate(NAMES.split()[:people])]
        if stage is NightStage.PLANNED:
            rows = [NightRow(1, row.name, 0, 0, 0, None, NightActivity.WAITING) for row in rows]
        if stage is NightStage.OVER:
            rows = [row._replace(activity=NightActivity.PAUSED) for row in rows]
        night = NightSummary(1, "Friday derby", stage, "2027-01-08 19:30", 2, people, None, 2827)
        self._standings = stage and NightStandings(night, tuple(rows), next(iter(rows[2:]), None))
        self._own = next((r._replace(activity=activity) for r in rows if r.name == "anna"), None)
        self._changes.publish(None)

    async def _last_record(self, record_id):
        return self._record

    async def _follow(self, view):
        async for _ in self._changes.subscribe(None):
            yield view()

    def _own_view(self):
        view = NightView(self._standings, self._own)
        if not (self._own and self._own.games):
            return view
        move = self._record.steps[-1]
        mistake = NightMistake(34, len(self._record.steps) - 1, move, move, 0.123)
        return replace(view, last_game=LastNightGame("last", 2, False, True, 88.0, mistake))

    def _projector_view(self):
        players = (Player(HUMAN, "hana"), Player(HUMAN, "Dávid"))
        playing = self._standings and self._standings.night.stage is NightStage.RUNNING
        featured = FeaturedGame(players, self._record.position) if playing else None
        return ProjectorView(self._standings, featured)
