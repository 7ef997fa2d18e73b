"""Keeps a screen in step with its room, and with a deadline as it draws near."""

import asyncio
from collections.abc import Callable

from ddd_tui.bus.club import Visit


async def follow(visit: Visit, show: Callable[[], None]) -> None:
    """Until the visit ends. Without a deadline, nothing runs between changes."""

    async def count_down() -> None:
        while visit.room.value.seconds_left:
            await asyncio.sleep(1)
            show()

    async with asyncio.TaskGroup() as tasks:
        counting = None
        async for room in visit.room:
            show()
            if counting:
                counting.cancel()
            counting = tasks.create_task(count_down()) if room.deadline else None
        if counting:
            counting.cancel()
