"""One connection's part in a club night, as its screen or the line mode holds it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from time import monotonic

from ddd_tui.bus.night_view import NightActivity, NightStage, NightStatus, NightView
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.room_view import RoomView
from ddd_tui.client.lobby import LobbyClient
from ddd_tui.client.room import RoomClient
from ddd_tui.engine import Position
from ddd_tui.runtime.idling import IdleExemption
from ddd_tui.runtime.streams import current
from ddd_tui.runtime.tasks import first_of

_RECORD_WAITS = (0, 0.3, 1, 3)  # a record is given out once the computer has finished its game


async def look_at_night(lobby: LobbyClient) -> NightView:
    return await current(lobby.club.night_views())


class NightClient:
    """Run `follow`, and go to the game whenever the status is `SEATED`."""

    def __init__(self, lobby: LobbyClient, exemption: IdleExemption, view: NightView) -> None:
        self.view = view
        self.mistake_position: Position | None = None
        """Where the last game's costliest mistake was made, once that is known."""
        self._lobby, self._exemption = lobby, exemption
        self._read_at = monotonic()
        self._planned: int | None = None
        self._visited: str | None = None
        """The table that they have come away from, and are not led back to."""
        self._has_result = False
        self._gave_way = False
        self.chose_pause = False
        self._took_part = bool(view.last_game and view.last_game.forfeited)
        self._new_mistake = asyncio.Event()
        self._new_mistake.set()
        self._take(view)

    @property
    def seconds_left(self) -> float:
        standings = self.view.standings
        return standings.night.seconds_left - (monotonic() - self._read_at) if standings else 0

    @property
    def has_visited(self) -> bool:
        return self._visited is not None

    @property
    def status(self) -> NightStatus:
        view = self.view
        if not view.standings:
            return NightStatus.CALLED_OFF
        night = view.standings.night
        if night.stage is NightStage.OVER:
            return NightStatus.OVER if self._planned in (None, night.id) else NightStatus.CALLED_OFF
        if self._gave_way:
            return NightStatus.ELSEWHERE
        if view.table and view.table != self._visited:
            return NightStatus.SEATED
        if view.table and not self._has_result:
            return NightStatus.LEFT_GAME
        if view.own and view.own.activity is NightActivity.PAUSED:
            unasked = NightStatus.TIMED_OUT if self._took_part else NightStatus.WAS_PAUSED
            return NightStatus.PAUSED if self.chose_pause else unasked
        if night.stage is NightStage.ENDING:
            return NightStatus.LAST_GAMES
        if not view.own:
            return NightStatus.NOT_JOINED
        waiting = NightStatus.HELD_UP if view.draining else NightStatus.WAITING
        return NightStatus.EARLY if night.stage is NightStage.PLANNED else waiting

    async def follow(self, changed: Callable[[], object]) -> None:
        """Until cancelled. Raises `ProblemError` if the session ends."""

        async def read() -> None:
            async for view in self._lobby.club.night_views():
                self._take(view)
                self._exemption.hold(not self.status.ended)
                changed()

        try:
            await first_of(read(), self._find_mistakes(changed))
        finally:
            self._exemption.hold(False)

    async def pause(self) -> None:
        self.chose_pause = True
        await self._lobby.club.pause_night()

    async def play_on(self) -> None:
        await self._lobby.club.join_night()
        self._take(await look_at_night(self._lobby))
        self.chose_pause, self._gave_way = False, self.view.elsewhere

    async def go_to_game(self) -> RoomClient:
        """If that is refused, they count as having left it, so that it is not tried for ever."""
        code = self.view.table or ""
        self.note_visit(code)
        return await self._lobby.join(code)

    def note_visit(self, code: str) -> None:
        self._visited, self._has_result = code, False

    def note_leaving(self, room: RoomView) -> None:
        """Unless they have been seated at another table meanwhile."""
        if room.code == self._visited:
            self._has_result = room.has_night_result

    def _take(self, view: NightView) -> None:
        before, self.view, self._read_at = self.view, view, monotonic()
        if view.standings and view.standings.night.stage is not NightStage.OVER:
            night = view.standings.night
            self._planned = night.id if night.stage is NightStage.PLANNED else None
        active = bool(view.own and view.own.activity is not NightActivity.PAUSED)
        self._took_part |= active
        # It stays so while the other connection is gone for a moment.
        self._gave_way = view.elsewhere or (self._gave_way and active)
        self.chose_pause |= view.elsewhere
        if view.last_game != before.last_game:
            self.mistake_position = None
            self._new_mistake.set()

    async def _find_mistakes(self, changed: Callable[[], object]) -> None:
        while await self._new_mistake.wait():
            self._new_mistake.clear()
            if not ((last := self.view.last_game) and last.mistake):
                continue
            for seconds in _RECORD_WAITS:
                await asyncio.sleep(seconds)
                with suppress(ProblemError):
                    history = (await self._lobby.club.record(last.record_id)).history()
                    if last == self.view.last_game:
                        self.mistake_position, _ = next(islice(history, last.mistake.step, None))
                        changed()
                    break
