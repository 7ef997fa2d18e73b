"""How a player's program gets to a game, at home and on a server alike."""

import asyncio
from contextlib import suppress
from typing import Protocol

from ddd_tui.bus.commands import Command
from ddd_tui.bus.interfaces import GameStarter
from ddd_tui.bus.link import Link, Reply, replied
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.room_view import (
    ClosedView,
    FinishedView,
    PlayingView,
    RoomOptions,
    RoomStage,
    RoomView,
    StoredResult,
)
from ddd_tui.bus.saves import Saved
from ddd_tui.bus.updates import Updated
from ddd_tui.config.game import GameConfig


class RoomLink(Protocol):
    """A table with whoever is at it. One page at a time reads it, and hands it on to the next.

    Each `Reply` gives the refusal, if there is one.
    """

    view: RoomView
    """The one that was read last."""
    new_update: Updated | None
    """The table's update in `view`, unless the view before had it too."""

    @property
    def seconds_left(self) -> int | None: ...

    async def read(self) -> RoomView:
        """Wait for the next view. Cancelling this loses nothing."""

    def send(self, command: Command) -> Reply: ...

    def rematch(self) -> Reply: ...

    def leave(self) -> Reply: ...


class Games(Protocol):
    """Both methods raise `ProblemError` if they are refused."""

    async def open(self, config: GameConfig) -> RoomLink: ...

    async def resume(self, saved: Saved) -> RoomLink: ...


async def read_or_tick(room: RoomLink) -> bool:
    """Read the next view and return True, or return False when a countdown has moved on."""
    with suppress(TimeoutError):
        tick = 60 if room.view.options.days else 1
        async with asyncio.timeout(tick if room.view.seconds_left else None):
            await room.read()
            return True
    return False


class HomeGames:
    """`Games` on this computer."""

    def __init__(self, starter: GameStarter) -> None:
        self._starter = starter

    async def open(self, config: GameConfig) -> RoomLink:
        return await self._enter(await self._starter.open(config))

    async def resume(self, saved: Saved) -> RoomLink:
        return await self._enter(await self._starter.resume(saved))

    async def _enter(self, link: Link) -> RoomLink:
        room = _HomeRoom(self._starter, link)
        await room.read()
        return room


class _HomeRoom:
    """A `Room` that nobody else can come into."""

    seconds_left = None

    def __init__(self, starter: GameStarter, link: Link) -> None:
        self.view = RoomView("", RoomOptions(), ClosedView())
        self.new_update: Updated | None = None
        self._starter, self._link = starter, link
        self._rematch: Reply | None = None

    async def read(self) -> RoomView:
        while not (update := await anext(self._link, None)) and self._rematch:
            await asyncio.shield(self._rematch)
            self._rematch = None
        stage: RoomStage = PlayingView(update) if update else ClosedView()
        if update and update.view.position.finished:
            stage = FinishedView(update, StoredResult(""), waits_for_others=False)
        self.view, self.new_update = RoomView("", self.view.options, stage, self._link.role), update
        return self.view

    def send(self, command: Command) -> Reply:
        return self._link.send(command)

    def rematch(self) -> Reply:
        async def refusal() -> Problem | None:
            try:
                self._link = await self._starter.rematch()
            except ProblemError as error:
                return error.problem
            return None

        self._rematch = asyncio.create_task(refusal())
        self._link.close()
        return self._rematch

    def leave(self) -> Reply:
        self._link.close()
        return replied()
