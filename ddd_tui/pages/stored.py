"""Finds the stored game that an address names, and shows its record."""

from contextlib import closing
from dataclasses import replace
from datetime import datetime

from ddd_tui.bus.commands import Seek
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.saves import Saved
from ddd_tui.engine import write_record
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.common import Transcript
from ddd_tui.pages.blocks.game import Moment
from ddd_tui.pages.page import Page
from ddd_tui.pages.user import User
from ddd_tui.pages.view import PageView


async def stored_game(user: User, key: str) -> Saved:
    """The player's own, or on a server anybody's finished one. Without a key, their latest."""
    if not key:
        if not (games := (await user.library.games(most=1)).games):
            raise ProblemError("page.no_game")
        key = games[0].key
    try:
        return await user.library.game(key)
    except ProblemError:
        if not user.online:
            raise
    return Saved(key, await user.lobby.club.record(key), datetime.now())


async def last_moment(user: User, saved: Saved) -> Moment:
    turns = saved.record.position.turns
    with closing(user.study.replay(saved.record)) as link:
        await anext(link)
        await link.send(Seek(turns))
        return Moment((await anext(link)).view, saved.seats)


async def record(user: User, key: str = "") -> Page:
    return RecordPage(user, await stored_game(user, key))


class RecordPage(Page):
    def __init__(self, user: User, saved: Saved) -> None:
        super().__init__(user)
        self.address = address_of("record", saved.key)
        # Whoever has an unfinished game's seed knows its rolls.
        shown = saved.record if saved.record.position.finished else replace(saved.record, seed=None)
        self._lines = tuple(write_record(shown).splitlines())

    def view(self) -> PageView:
        return PageView(self.say("past.record"), (Transcript(self._lines),))
