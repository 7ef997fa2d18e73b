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

    # Not a task group: a cancelled one is a cycle, which would keep the screen alive.
    while not visit.room.closed:
        change, counting = visit.room.change, asyncio.create_task(count_down())
        try:
            show()
            await change.wait()
        finally:
            counting.cancel()
