"""The game screen's policy for a game on this computer."""

from ddd_tui.bus.commands import Undo
from ddd_tui.bus.interfaces import GameStarter
from ddd_tui.bus.link import Link
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.ui.model.scene import Scene
from ddd_tui.ui.screens.game.policy import GamePolicy


class SoloPolicy(GamePolicy[Problem]):
    """A game with every aid, which ends on the podium. A rematch is played on the same screen.

    The screen is dismissed with the reason if a rematch is refused.
    """

    def __init__(self, starter: GameStarter, link: Link) -> None:
        self._starter = starter
        self._link = link
        self._rematch = False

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
        self.screen.finish(None)

    def finished(self, scene: Scene) -> None:
        from ddd_tui.ui.screens.podium import PodiumScreen  # not needed for a game's first frame

        self.screen.app.push_screen(PodiumScreen(scene, may_rematch=True), self._chosen)

    def _chosen(self, choice: str | None) -> None:
        if choice == "undo":
            self.game.send(Undo(self.game.revision))
        else:
            self._rematch = choice == "rematch"
            self._link.close()
