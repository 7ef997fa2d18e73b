"""Runs a table together with its computer players."""

from ddd_tui.bus.commands import Play
from ddd_tui.bus.interfaces import Decide
from ddd_tui.bus.link import Link
from ddd_tui.runtime.tasks import first_of
from ddd_tui.table.table import Table


async def run_table(table: Table, decide: Decide) -> None:
    """Run until cancelled, or until the host leaves. An error of either side comes out here.

    `decide` plays every seat that has no person, and those that are covered.
    """
    bots = (seat for seat, player in enumerate(table.record.players) if not player.human)
    try:
        await first_of(table.run(), _play_bots(table.join(bots, stand_in=True), decide))
    finally:
        table.close()  # also if it was cancelled before it began


async def _play_bots(link: Link, decide: Decide) -> None:
    async for update in link:
        view, seat = update.view, update.view.position.mover
        asked = bool(view.choices) and seat in link.seats | view.covered
        if asked and seat is not None and not link.behind:
            # A refusal means that the game has changed, and then another update is waiting.
            await link.send(Play(seat, await decide(view), update.revision))
