"""The game screen's policy for a player's game in a club night."""

import asyncio
from contextlib import suppress

from ddd_tui.bus.updates import Happened, Updated
from ddd_tui.client.room import RoomClient
from ddd_tui.runtime.tasks import first_of
from ddd_tui.ui.model.scene import Scene
from ddd_tui.ui.screens.online.policy import RoomPolicy
from ddd_tui.ui.screens.online.room_stream import handed_on
from ddd_tui.ui.services import Online

_LAST_MOVE_SECONDS = 4
RESULT_SECONDS = 2.5


class NightPolicy(RoomPolicy):
    """It ends at first place: the result stands for a moment, and no podium follows."""

    def __init__(self, online: Online, room: RoomClient) -> None:
        super().__init__(online, room)
        self._last_move_shown = asyncio.Event()

    async def run(self) -> None:
        await first_of(self.game.follow(self._link), self._until_result())
        view = self._room.view
        if not (view.update and view.has_night_result):
            self.screen.finish(handed_on(self._room))
            return
        update = view.update
        scene = Scene(update.view, view.role.seats, update.happened, recent=_by_a_move(update))
        self.game.let_go()
        with suppress(TimeoutError):
            async with asyncio.timeout(RESULT_SECONDS):
                await self.game.ask(scene, scene.narrator(self.say).verdict(), "night.go_on")
        self.screen.finish(None)

    async def _until_result(self) -> None:
        await self._read_room()
        if (update := self._room.view.update) and _by_a_move(update):
            self._link.put(update)
            with suppress(TimeoutError):  # the rules may be open over the game
                await asyncio.wait_for(self._last_move_shown.wait(), _LAST_MOVE_SECONDS)

    @property
    def _reads_on(self) -> bool:
        return super()._reads_on and not self._room.view.has_night_result

    async def decided(self, scene: Scene) -> None:
        self._last_move_shown.set()

    def finished(self, scene: Scene) -> None:
        self._last_move_shown.set()

    def leave(self) -> None:
        self.screen.finish(None)


def _by_a_move(update: Updated) -> bool:
    """Whether a move has just brought a die home, and no forfeit has ended the game."""
    view = update.view
    came_home = bool(view.turns and view.turns[-1].outcome.home)
    return update.happened is Happened.MOVED and came_home and not view.conceded
