"""One player's stack of pages. It obeys one action at a time, and does not know its renderer."""

import asyncio
from asyncio import Task
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Self

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.pages.addresses import page_at
from ddd_tui.pages.page import Back, Go, Open, Page, Quit, Replace, Restart, Signal, Uncover
from ddd_tui.pages.user import User
from ddd_tui.pages.view import BACK, Action, Notice

if TYPE_CHECKING:
    from ddd_tui.pages.news import News

MENU = "/"


class Navigator:
    """Enter it with `async with`, and `start` it. A renderer shows `page` at each `changed`.

    Leaving the block stops every page without leaving it, as a lost connection should.
    """

    def __init__(self, user: User, news: "News | None" = None) -> None:
        self.user = user
        self.news = news
        self.pages: list[Page] = []
        self.changed = Signal()
        self.failure: Problem | None = None
        """The last refusal that has closed a page."""
        self._turn = asyncio.Lock()
        self.moving = False
        """Whether it is between pages, so that only the news can be shown."""
        self._moves = 0
        self._woken = asyncio.Event()
        self._running: dict[Page, Task[None]] = {}
        self._following: tuple[Page, Task[None]] | None = None
        self._tasks: set[Task[None]] = set()
        self._ended = asyncio.Event()
        self._crash: BaseException | None = None

    @property
    def page(self) -> Page:
        return self.pages[-1]

    @property
    def question(self) -> tuple[int, object]:
        """Changes when the player is asked something else, on this page or on another."""
        return (self._moves, self.page.question)

    @property
    def trail(self) -> list[str]:
        """The pages' addresses, the one in sight last."""
        return [page.address for page in self.pages]

    @property
    def has_menu(self) -> bool:
        return self.pages[0].address == MENU

    @property
    def ended(self) -> bool:
        return self._ended.is_set()

    async def __aenter__(self) -> Self:
        if news := self.news:
            news.changed.listener = self.changed
            self._start(news.follow)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._end()
        for signal in (self, self.news, *self.pages):
            if signal:
                signal.changed.listener = None
        self._running, self._following = {}, None
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def start(self, first: Open, *, alone: bool = False, or_menu: bool = False) -> None:
        """Open the first page, over the menu unless it is `alone`.

        A refusal is raised, or with `or_menu` told at the menu.
        """
        async with self._turn:
            if not alone and first.to != MENU:
                await self._put_menu_below()
            try:
                await self._move(first)
            except ProblemError as error:
                if not or_menu:
                    raise
                await self._move(Restart())
                self.page.tell(error.problem)
        await self.settled()

    async def act(self, action: Action) -> bool:
        """Returns once it has had its effect, or with False at once if it is not on offer."""
        async with self._turn:
            if self.ended or action.question not in (None, self.question):
                return False
            page, news = self.page, self.news
            obeyer = news if news and action.id in news.ACTIONS else page
            if obeyer is page and not page.view().allows(action):
                return False
            page.notice = None
            try:
                await self._move(page.back() if action.id == BACK else await obeyer.act(action))
            except ProblemError as error:
                self.page.tell(error.problem)
                self._notify()
        await self.settled()
        return True

    async def go(self, where: Go) -> None:
        """For what a player can do on any page, such as going to the menu."""
        async with self._turn:
            await self._move(where)
        await self.settled()

    async def retrace(self, trail: Sequence[str]) -> None:
        """Go back and on until the pages have these addresses, as far as the pages let it.

        It follows a browser's history, and brings back whoever has lost their connection.
        """
        async with self._turn:
            while len(self.pages) > 1 and self.trail != [*trail[: len(self.pages)]]:
                page = self.page
                await self._move(page.back())
                if page in self.pages:  # it asks first
                    return
            for address in trail[len(self.pages) :]:
                if address not in self.trail:
                    await self._try(Open(address))
        await self.settled()

    async def settled(self) -> None:
        """Wait until the page is ready for an action."""
        while not self.ended and (self.moving or self.page.busy or self._next_to_move()):
            self._woken.clear()
            await self._woken.wait()

    async def until_ended(self) -> None:
        """Until the player quits, or leaves the last page. A page's crash is raised here."""
        await self._ended.wait()
        if self._crash:
            raise self._crash

    # Moving between pages

    async def _move(self, go: Go) -> None:
        """The renderer hears nothing until it is done, and so shows no page that is only passed."""
        self.moving, loaded = True, self.pages[-1] if self.pages else None
        try:
            while go is not None and not self.ended:
                is_opening = isinstance(go, Open)
                go = await self._step(go)
                loaded = self.page if is_opening else loaded
        finally:
            if self.pages and not self.ended and not _is_cancelled():
                await self._show(load=self.page is not loaded)
            self.moving = False
            self._notify()

    async def _try(self, go: Go) -> None:
        try:
            await self._move(go)
        except ProblemError as error:
            self.page.tell(error.problem)

    async def _step(self, go: Go) -> Go:
        match go:
            case Open():
                return await self._open(go)
            case Restart(then):
                await self._put_menu_below()
                await self._leave_down_to(self.pages[0])
                return then
            case Back(problem, then) if len(self.pages) > 1:
                await self._leave_down_to(self.pages[-2])
                self.page.tell(problem)
                return then
            case Back() | Quit():
                for page in reversed(self.pages):
                    await self._leave(page)
                self._end()
            case Notice():
                self.page.notice = go
        return None

    async def _open(self, go: Open) -> Go:
        page: Page | Open = go
        while isinstance(page, Open):
            to, given, action = page.to, page.given, page.action or go.action
            page = await page_at(self.user, to, given) if isinstance(to, str) else to
        await page.load()
        then = await page.act(Action(action)) if action else None
        if isinstance(go, Replace):
            self._stop(self.pages.pop())
        self.pages.append(page)
        return then

    async def _put_menu_below(self) -> None:
        if not (self.pages and self.has_menu):
            menu = await page_at(self.user, MENU)
            assert isinstance(menu, Page)
            self.pages.insert(0, menu)

    async def _leave_down_to(self, page: Page) -> None:
        while self.page is not page:
            await self._leave(self.pages.pop())

    async def _leave(self, page: Page) -> None:
        self._stop(page)
        with suppress(ProblemError):  # the session has ended
            await page.leave()

    def _stop(self, page: Page) -> None:
        page.changed.listener = page.wants = None
        if running := self._running.pop(page, None):
            running.cancel()
        if self._following and self._following[0] is page:
            self._stop_following()

    def _stop_following(self) -> None:
        if self._following:
            self._following[1].cancel()
            self._following = None

    async def _show(self, *, load: bool) -> None:
        """Set the pages going that have come onto the stack, or into sight."""
        page = self.page
        if self._following and self._following[0] is page:
            return
        self._stop_following()
        self._moves += 1
        if load:
            await _telling(page, page.load)
        for each in self.pages:
            if each not in self._running:
                each.changed.listener = partial(self._heard, each)
                self._running[each] = self._start(partial(self._run, each))
        self._following = (page, self._start(partial(_telling, page, page.follow)))

    # What pages do by themselves

    def _heard(self, page: Page) -> None:
        if page is self.page or page.wants is not None:
            self._notify()

    def _notify(self) -> None:
        if self.moving or self.ended or not self.pages:
            return
        self._woken.set()
        self.changed()
        if self._next_to_move():
            self._start(self._move_as_wanted)

    def _next_to_move(self) -> Page | None:
        urgent = (page for page in self.pages if isinstance(page.wants, Uncover))
        return next(urgent, None if self.page.wants is None else self.page)

    async def _move_as_wanted(self) -> None:
        async with self._turn:
            if self.ended or not (page := self._next_to_move()):
                return
            go, page.wants = page.wants, None
            if isinstance(go, Uncover):
                self.moving = True
                await self._leave_down_to(page)
                go = go.then
            elif isinstance(go, Back) and len(self.pages) == 1:
                self.failure = go.problem
            await _telling(page, partial(self._move, go))

    async def _run(self, page: Page) -> None:
        try:
            await page.run()
        except ProblemError as error:
            self.failure = error.problem
            page.go(Back(error.problem))

    def _start(self, job: Callable[[], Awaitable[None]]) -> Task[None]:
        async def guarded() -> None:
            try:
                await job()
            except Exception as error:
                self._crash = self._crash or error
                self._end()

        task = asyncio.create_task(guarded())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def _end(self) -> None:
        self._ended.set()
        self._woken.set()


async def _telling(page: Page, job: Callable[[], Awaitable[None]]) -> None:
    try:
        await job()
    except ProblemError as error:
        page.tell(error.problem)


def _is_cancelled() -> bool:
    task = asyncio.current_task()
    return bool(task and task.cancelling())
