"""The game screen's policy for a game on this computer."""

from typing import TYPE_CHECKING

from ddd_tui.bus.commands import Undo
from ddd_tui.bus.interfaces import GameStarter
from ddd_tui.bus.link import Link
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.updates import Happened, Updated
from ddd_tui.ui.model.scene import Scene
from ddd_tui.ui.screens.game.policy import GamePolicy

if TYPE_CHECKING:
    from ddd_tui.ui.screens.podium import PodiumScreen


class SoloPolicy(GamePolicy[Problem]):
    """A game with every aid, which ends on the podium. A rematch is played on the same screen.

    The screen is dismissed with the reason if a rematch is refused, or the game is not saved.
    """

    def __init__(self, starter: GameStarter, link: Link) -> None:
        self._starter = starter
        self._link = link
        self._rematch = False
        self._podium: PodiumScreen | None = None
        self._unsaved: Problem | None = None

    async def run(self) -> None:
        await self.game.follow(self._link)
        while self._rematch:
            self._rematch = False
            try:
                self._link = await self._starter.rematch()
            except ProblemError as error:
                self.screen.finish(error.problem)
                return
            await self.game.follow(self._link)
        self.leave()

    async def show(self, update: Updated) -> None:
        """A match's game that was left once it had a winner offers again to skip to the podium."""
        view = update.view
        if view.races_for_places and update.happened is Happened.SHOWN and view.match.target > 1:
            await self.decided(Scene(view, self.game.seats))
        await super().show(update)

    def heard(self, update: Updated) -> None:
        self._unsaved = update.view.unsaved
        if self._podium:
            self._podium.show_saving(self._unsaved)

    def leave(self) -> None:
        self.screen.finish(self._unsaved and Problem("game.left_unsaved", {"cause": self._unsaved}))

    def finished(self, scene: Scene) -> None:
        from ddd_tui.ui.screens.podium import PodiumScreen  # not needed for a game's first frame

        self._podium = PodiumScreen(scene, may_rematch=True)
        self._podium.show_saving(self._unsaved)
        self.screen.app.push_screen(self._podium, self._chosen)

    def _chosen(self, choice: str | None) -> None:
        self._podium = None
        if choice == "undo":
            self.game.send(Undo(self.game.revision))
        else:
            self._rematch = choice == "rematch"
            self._link.close()
