"""The first screen at home."""

from collections.abc import Sequence

from ddd_tui.bus.interfaces import GameStarter
from ddd_tui.bus.problems import Problem
from ddd_tui.bus.saves import Saved
from ddd_tui.config.game import GameConfig
from ddd_tui.ui.screens.main_menu import MainMenuScreen


class HomeMenuScreen(MainMenuScreen):
    """The main menu, whose games are played on this computer."""

    def __init__(self, starter: GameStarter) -> None:
        super().__init__()
        self._starter = starter

    async def open_game(self, game: GameConfig | Saved, warnings: Sequence[Problem]) -> None:
        from ddd_tui.ui.screens.game.screen import GameScreen
        from ddd_tui.ui.screens.home.policy import SoloPolicy

        starter = self._starter
        link = await (starter.open(game) if isinstance(game, GameConfig) else starter.resume(game))
        self.app.push_screen(GameScreen(SoloPolicy(starter, link), warnings), self.show_problems)
