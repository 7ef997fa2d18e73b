"""The line mode: it reads one player's pages out, and turns their lines into actions."""

import asyncio
from collections.abc import Awaitable
from weakref import WeakKeyDictionary

from ddd_tui.bus.problems import Problem
from ddd_tui.pages.blocks.club import Night, Seats
from ddd_tui.pages.navigator import Navigator
from ddd_tui.pages.page import Page
from ddd_tui.pages.view import Layout, PageView
from ddd_tui.plain.club import NightTeller, ServerNews, WaitingTeller
from ddd_tui.plain.game import BoardTeller
from ddd_tui.plain.lines import Lines
from ddd_tui.plain.listener import Listener
from ddd_tui.plain.teller import ListTeller, Teller
from ddd_tui.runtime.tasks import first_of


class Dialogue:
    """Tells each change as it comes, and asks the page's question until that is answered or gone.

    Without a menu below, as after `play --plain`, it ends when a page has done the command's job.
    """

    def __init__(self, navigator: Navigator, lines: Lines) -> None:
        navigator.user.in_lines, navigator.user.scripted = True, not lines.interactive
        self._navigator = navigator
        self._listener = Listener(navigator, lines, self._stage)
        self._tellers = WeakKeyDictionary[Page, Teller]()
        self._news = ServerNews(navigator.user)
        self._changed = asyncio.Event()
        self._last_stage: object = None

    async def run(self, start: Awaitable[object] | None = None) -> Problem | None:
        """`start` opens the first page. Gives the reason if the command has failed."""
        navigator = self._navigator
        navigator.changed.listener = self._tell_news
        try:
            if start:
                await start
            await first_of(navigator.until_ended(), self._converse())
        finally:
            navigator.changed.listener = None
            self._listener.close()
        return navigator.failure if navigator.pages and not navigator.has_menu else None

    async def _converse(self) -> None:
        navigator, listener = self._navigator, self._listener
        self._tell_news()
        while True:
            await listener.acting.finish()
            await navigator.settled()
            if navigator.ended:
                await asyncio.Future()
            view, stage = navigator.page.view(), self._stage()
            if view.ends and not (view.loading or navigator.has_menu):
                if view.offer("next_turn"):
                    await listener.take_last_words()
                listener.tell(*filter(None, [view.parting]))
                return
            teller = self._teller(view)
            asking = listener.drop_late_answer() if listener.is_owed else teller.ask(listener, view)
            await first_of(asking, self._until_other_than(stage))

    def _stage(self) -> object:
        """Changes when the question does."""
        navigator = self._navigator
        if not (navigator.ended or navigator.moving):
            view = navigator.page.view()
            self._last_stage = (navigator.question, view.loading, view.ends)
        return None if navigator.ended else self._last_stage

    async def _until_other_than(self, stage: object) -> None:
        while self._stage() == stage:
            self._changed.clear()
            await self._changed.wait()

    def _teller(self, view: PageView) -> Teller:
        page, user = self._navigator.page, self._navigator.user
        if page not in self._tellers:
            if view.layout is Layout.BOARD:
                self._tellers[page], self._listener.is_owed = BoardTeller(user), False
            elif (seats := view.block(Seats)) and not seats.slow:
                self._tellers[page] = WaitingTeller(user)
            elif (night := view.block(Night)) and night.status:
                self._tellers[page] = NightTeller(user)
            else:
                self._tellers[page] = ListTeller(user)
        return self._tellers[page]

    def _tell_news(self) -> None:
        navigator, tell = self._navigator, self._listener.tell
        self._changed.set()
        tell(*self._news.of_session(navigator.news))
        if navigator.ended or navigator.moving or not navigator.pages:
            return
        page = navigator.page
        view = page.view()
        teller = self._teller(view)
        if page.notice and page.notice is not teller.notice:
            teller.notice = page.notice
            tell(*page.notice.lines)
        tell(*self._news.of_room(view), *teller.news(view))
