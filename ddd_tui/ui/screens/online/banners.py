"""Decides what the banner says: that the lobby is out of reach, the host's words, a challenge."""

from collections.abc import Callable
from typing import Any

from textual.app import App

from ddd_tui.bus.lobby_view import Announcement, Challenger, SessionView
from ddd_tui.bus.problems import Problem
from ddd_tui.runtime.timers import OneShotTimer
from ddd_tui.ui.banner import Banner
from ddd_tui.ui.context import context_of
from ddd_tui.ui.screens.base import BaseScreen

PAGE_SECONDS = 3
_LEAST_PAGES = 3
_LETTERS_A_PAGE = 24  # on the narrowest screen, beside a clock


class Banners:
    """`challenge` makes the banner for a challenge. Call `close` when the app ends."""

    def __init__(
        self, app: App[Any], challenge: Callable[[Challenger], Banner] | None = None
    ) -> None:
        self._app, self._context = app, context_of(app)
        self._challenge = challenge
        self._me = SessionView("")
        self._heard: Announcement | None = None
        self._words, self._pages_left, self._page = "", 0, 0
        self._timer = OneShotTimer()

    def note(self, me: SessionView) -> None:
        self._me = me
        self._announce(me.announcement)
        self._show()

    def _announce(self, announcement: Announcement | None) -> None:
        """Each is shown once."""
        if announcement and announcement != self._heard:
            self._heard = announcement
            self.tell(announcement.words)

    def tell(self, words: Problem) -> None:
        """For as long as it takes to read."""
        self._words, self._page = self._context.describe(words), 0
        self._pages_left = max(len(self._words) // _LETTERS_A_PAGE + 2, _LEAST_PAGES)
        self._timer.cancel()
        self._show()

    def close(self) -> None:
        self._timer.cancel()

    def _turn_page(self) -> None:
        self._page, self._pages_left = self._page + 1, max(self._pages_left - 1, 0)
        self._show()

    def _banner(self) -> Banner | None:
        if self._me.reconnecting:
            return Banner(self._context.say("connection.lost"), "bronze")
        if self._pages_left:
            return Banner(self._words)
        challenger = self._me.challenger
        return self._challenge(challenger) if challenger and self._challenge else None

    def _show(self) -> None:
        before, banner = self._context.banner, self._banner()
        if not banner:
            self._page = 0
        elif self._timer.due is None:
            self._timer.set(PAGE_SECONDS, self._turn_page)
        self._context.banner = banner and banner._replace(page=self._page)
        stack = self._app.screen_stack
        if (before or banner) and stack and isinstance(stack[-1], BaseScreen):
            stack[-1].show_banner()
