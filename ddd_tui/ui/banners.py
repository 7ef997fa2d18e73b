"""Decides what the banner says: that the lobby is out of reach, the host's words, a challenge."""

from collections.abc import Callable

from ddd_tui.pages.news import News
from ddd_tui.pages.view import Action, Notice
from ddd_tui.runtime.timers import OneShotTimer
from ddd_tui.text.club import challenge_facts
from ddd_tui.ui.context import AppContext, Banner

PAGE_SECONDS = 3
_LEAST_PAGES = 3
_LETTERS_A_PAGE = 24  # on the narrowest screen, beside a clock


class Banners:
    """`turned` is called when it is time for the next part of a banner."""

    def __init__(self, news: News, context: AppContext, turned: Callable[[], object]) -> None:
        self._news, self._context, self._turned = news, context, turned
        self._heard: Notice | None = None
        self._pages_left, self._page = 0, 0
        self._timer = OneShotTimer()

    def current(self) -> Banner | None:
        """An announcement stays for as long as it takes to read."""
        if (words := self._news.announcement) and words is not self._heard:
            self._heard, self._page = words, 0
            self._pages_left = max(len(words.text) // _LETTERS_A_PAGE + 2, _LEAST_PAGES)
            self._timer.cancel()
        if not (banner := self._banner()):
            self._page = 0
            return None
        if self._timer.due is None:
            self._timer.set(PAGE_SECONDS, self._turn_page)
        return banner._replace(page=self._page)

    def close(self) -> None:
        self._timer.cancel()

    def _turn_page(self) -> None:
        self._page, self._pages_left = self._page + 1, max(self._pages_left - 1, 0)
        self._turned()

    def _banner(self) -> Banner | None:
        say, news = self._context.say, self._news
        if news.reconnecting:
            return Banner(say("connection.lost"), "bronze")
        if self._pages_left and self._heard:
            return Banner(self._heard.text)
        if not news.challenger:
            return None
        key = "challenge.banner_tap" if self._context.small else "challenge.banner"
        words = say(key, **challenge_facts(say, news.challenger))
        return Banner(words, "good", on_click=Action("consider"))
