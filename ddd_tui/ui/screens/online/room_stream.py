"""Reads a room's stream for a screen that also shows its countdown."""

import asyncio
from contextlib import suppress
from typing import TypeAlias

from ddd_tui.bus.problems import Problem
from ddd_tui.bus.room_view import ClosedView
from ddd_tui.client.room import RoomClient

RoomResult: TypeAlias = RoomClient | Problem
"""What a room's screen is dismissed with: the room, for the next screen to read on, or else
something to tell the player, who has left it."""


async def read_or_tick(room: RoomClient) -> bool:
    """Read the next view and return True, or return False when a countdown has lost a second."""
    with suppress(TimeoutError):
        async with asyncio.timeout(1 if room.view.seconds_left else None):
            await room.read()
            return True
    return False


def handed_on(room: RoomClient) -> RoomResult | None:
    """The result for a screen whose stage of the room has passed."""
    stage = room.view.stage
    return stage.reason if isinstance(stage, ClosedView) else room
