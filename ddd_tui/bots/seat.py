"""A bot's client loop: reads views from a link, and answers when it is asked."""

from collections.abc import Awaitable, Callable

from ddd_tui.bus.commands import Play
from ddd_tui.bus.link import Link
from ddd_tui.bus.updates import Updated
from ddd_tui.bus.view import View
from ddd_tui.engine import Move

Decide = Callable[[View], Awaitable[Move]]


async def sit(link: Link, decide: Decide) -> None:
    """Play the link's seats until it closes. A stand-in also plays those of absent people."""
    latest: Updated | None = None
    answered = None
    async for update in link:
        if isinstance(update, Updated):
            if latest and latest.view.covered != update.view.covered:
                answered = None  # an answer for a seat that was handed back has been refused
            latest = update
        if latest is None or link.behind:
            continue
        view, seat = latest.view, latest.view.position.mover
        mine = seat in link.seats or (link.stand_in and seat in view.covered)
        if seat is not None and mine and view.choices and latest.revision != answered:
            answered = latest.revision
            link.send(Play(seat, await decide(view), latest.revision))
