"""Running tables, and clients that wait for them."""

import asyncio
from contextlib import asynccontextmanager

from ddd_tui.bus.commands import Play
from ddd_tui.bus.problems import ProblemError


class MemoryJournal:
    """Holds every record that it was given. With a `failure`, it raises that problem instead."""

    def __init__(self, failure=None):
        self.kept = []
        self.closed = 0
        self.failure = failure

    async def keep(self, record, view=None):
        await asyncio.sleep(0)
        if self.failure:
            raise ProblemError(self.failure)
        self.kept.append(record)

    def close(self):
        self.closed += 1


@asynccontextmanager
async def running(*coroutines):
    """Runs them beside the block, which fails rather than hang."""
    tasks = [asyncio.create_task(coroutine) for coroutine in coroutines]
    try:
        async with asyncio.timeout(30):
            yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        for task in tasks:
            if not task.cancelled():
                task.result()


async def settled(link):
    """The next update at which the table waits for someone, or the game is over."""
    async for update in link:
        view = update.view
        if view.choices or view.position.finished or (view.real_dice and not view.position.roll):
            return update
    raise AssertionError("the link closed")


async def refusal(link, command):
    """The key of the problem with which the table answers."""
    return (await link.send(command)).key


def answer(update, choice=0):
    view = update.view
    return Play(view.position.mover, view.choices[choice].move, update.revision)


async def play_to_the_end(link, choice=0):
    while not (update := await settled(link)).view.position.finished:
        link.send(answer(update, choice))
    return update
