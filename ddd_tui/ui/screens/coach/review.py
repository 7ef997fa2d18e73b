"""The way into a replay that begins with its chart."""

from ai.findings import Decision
from ddd_tui.ui.screens.coach.chart import ChartScreen
from ddd_tui.ui.screens.coach.replay import ReplayPolicy
from ddd_tui.ui.screens.game.screen import GameScreen


class ReviewScreen(ChartScreen):
    """The replay opens over it, so that Esc leads back to the chart."""

    def go_to(self, at: int | Decision) -> None:
        policy = ReplayPolicy(self.saved, self.commentator.review, at, chart_below=True)
        self.app.push_screen(GameScreen(policy))
