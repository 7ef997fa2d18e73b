"""The game screen's policy for a player's game in a club night."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.updates import Happened, Updated
from ddd_tui.client.night import NightClient
from ddd_tui.client.room import RoomClient
from ddd_tui.runtime.tasks import first_of
from ddd_tui.ui.model.cursors import Asking
from ddd_tui.ui.model.scene import Note, Scene
from ddd_tui.ui.screens.base import REQUESTS
from ddd_tui.ui.screens.game.policy import ASKING
from ddd_tui.ui.screens.online.policy import RoomPolicy
from ddd_tui.ui.screens.online.room_stream import handed_on
from ddd_tui.ui.services import Online
from ddd_tui.ui.widgets.bars import KeyHint

_LAST_MOVE_SECONDS = 4
RESULT_SECONDS = 2.5


class NightPolicy(RoomPolicy):
    """It ends at first place: the result stands for a moment, and no podium follows."""

    def __init__(self, online: Online, room: RoomClient, night: NightClient) -> None:
        super().__init__(online, room)
        self._night = night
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

    def takes_key(self, key: str) -> bool:
        if key == "p":
            self.screen.start(self._pause_or_play_on, group=REQUESTS)
        return key == "p" or super().takes_key(key)

    def hints(self, scene: Scene) -> tuple[KeyHint, ...]:
        *others, leave = super().hints(scene)
        return (*others, self._pause_hint, leave)

    def buttons(self, scene: Scene) -> tuple[KeyHint, ...]:
        *others, leave = super().buttons(scene)
        return (*others, self._pause_hint, leave)

    def leave(self) -> None:
        scene = self.game.scene
        if not scene or self._room.view.has_night_result:
            self.screen.finish(None)
        elif not isinstance(scene.cursor, Asking):
            self.screen.start(partial(self._leave_if_sure, scene), ASKING, exclusive=True)

    @property
    def _pause_hint(self) -> KeyHint:
        return KeyHint("p", "resume" if self._night.chose_pause else "pause_after", "p")

    async def _pause_or_play_on(self) -> None:
        night, pausing = self._night, not self._night.chose_pause
        note = Note(self.say("night.pause_after" if pausing else "night.play_after"), "accent")
        try:
            await (night.pause() if pausing else night.play_on())
        except ProblemError as error:
            note = Note(self.screen.context.describe(error.problem))
        if self.game.scene:
            self.game.present(replace(self.game.scene, note=note))

    async def _leave_if_sure(self, scene: Scene) -> None:
        title = self.say("night.ask_leave")
        if await self.game.ask(scene, title, "resign.no", "night.leave_game") == "resign.no":
            assert self.game.scene
            self.game.present(replace(self.game.scene, cursor=scene.cursor))
        else:
            self.screen.finish(None)


def _by_a_move(update: Updated) -> bool:
    """Whether a move has just brought a die home, and no forfeit has ended the game."""
    view = update.view
    came_home = bool(view.turns and view.turns[-1].outcome.home)
    return update.happened is Happened.MOVED and came_home and not view.conceded
