"""A player's pages with no renderer at all, at home or on a server."""

from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime
from types import SimpleNamespace

from ddd_tui.bots.coach import WorkerCoach
from ddd_tui.bus.saves import Saved
from ddd_tui.cli.home import Home
from ddd_tui.config.address import ServerAddress
from ddd_tui.config.settings import Speed
from ddd_tui.engine import Record, read_record
from ddd_tui.engine.seeds import Seed
from ddd_tui.pages.blocks.common import Choices
from ddd_tui.pages.blocks.game import Ask, Board, Podium
from ddd_tui.pages.navigator import Navigator
from ddd_tui.pages.news import News
from ddd_tui.pages.page import Open
from ddd_tui.pages.user import Server, User
from ddd_tui.pages.view import BACK, Action, Layout
from ddd_tui.plain.blocks import words_of
from ddd_tui.runtime.idling import IdleExemption
from ddd_tui.table.study import StudyTables
from ddd_tui.text import Translator
from tests.support.lobby import eventually
from tests.support.tables import running

NOON = datetime(2026, 3, 14, 12, 0)
SSH_ONLY = ServerAddress("derby.example", 22)
WITH_WEB = ServerAddress("derby.example.org", 2222, "http://derby.example.org:8080")
_QUIET = {"speed": Speed.OFF, "welcomed": True}


def saved(record):
    """A record or its text, as a game to resume."""
    return Saved("", record if isinstance(record, Record) else read_record(record), NOON)


@asynccontextmanager
async def at_home(game=None, seed="test", **settings):
    """On the real table and saves. Animation is off, and the tutorial is declined."""
    home = Home(Translator(), Seed(seed))
    home.settings = replace(home.settings, **_QUIET | settings)
    first = game if isinstance(game, Open) else Open("/table", game) if game else Open("/")
    try:
        async with Navigator(home.user()) as navigator:
            await navigator.start(first, or_menu=True)
            navigator.page.tell(*home.warnings)
            yield PageUser(navigator)
    finally:
        await home.close()


@asynccontextmanager
async def on_server(lobby, client, opening=None, address=SSH_ONLY, **settings):
    """One client's pages, which begin as a server's do."""
    settings = replace(client.welcome.settings, **_QUIET | settings)
    server = Server(client, address, IdleExemption(), SimpleNamespace(busy=False))
    coach = WorkerCoach(lobby.workers)
    user = User(client, StudyTables(), coach, client, settings, "en", online=server)
    async with running(client.until_ended()), Navigator(user, News(user)) as navigator:
        await navigator.start(opening or Open("/", action="arrive"), or_menu=True)
        yield PageUser(navigator)


class PageUser:
    """Reads the page in sight, and hands back actions as a renderer does."""

    def __init__(self, navigator):
        self.navigator = navigator
        self.user = navigator.user

    @property
    def view(self):
        return self.navigator.page.view()

    @property
    def address(self):
        return self.navigator.page.address

    @property
    def stack(self):
        return [page.address for page in self.navigator.pages]

    @property
    def board(self):
        return self.view.block(Board)

    @property
    def game(self):
        """The table's view, on the board or on the podium."""
        return (self.board or self.view.block(Podium)).moment.view

    @property
    def items(self):
        return {item.id: item for item in self.view.block(Choices).every()}

    @property
    def focus(self):
        return self.navigator.page.focus.id

    @property
    def notice(self):
        notice = self.navigator.page.notice
        return notice.text if notice else ""

    @property
    def text(self):
        """Every sentence that the page holds, and those that its blocks are read out with."""
        view = self.view
        spoken = (line for block in view.blocks for line in words_of(self.user.say, block))
        return " ".join([self.notice, *_strings(view), *spoken])

    async def do(self, id_, text="", **more):
        assert await self.navigator.act(Action(id_, text, **more)), f"no {id_} in: {self.text}"

    async def back(self):
        await self.do(BACK)

    async def open(self, address, given=None):
        await self.navigator.go(Open(address, given))

    async def set(self, id_, label):
        await self.do(id_, str(self.items[id_].options.index(label)))

    async def until(self, condition):
        """Wait for a condition, or for some text."""
        holds = condition if callable(condition) else lambda: condition in self.text
        await eventually(holds, lambda: f"{condition} at {self.address}: {self.text}")
        await self.navigator.settled()

    async def loaded(self):
        await self.until(lambda: not self.view.loading)

    async def asked(self):
        """What the board asks next, or `None` once it has given way to another page."""
        await self.until(
            lambda: self.view.layout is not Layout.BOARD or (self.board and self.board.asked)
        )
        return self.board and self.board.asked

    async def move(self, move=None):
        """The first choice, unless another is given."""
        await self.asked()
        await self.do("move", move=move or self.game.choices[0].move)

    async def play_out(self):
        """The first choice or option, until the board has given way."""
        while asked := await self.asked():
            await (self.do(asked.options[0].id) if isinstance(asked, Ask) else self.move())

    async def resign(self):
        await self.until(lambda: self.view.offer("resign"))
        await self.do("resign")
        await self.do("give_up")
        await self.until(lambda: self.address.startswith("/podium"))


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, Choices):
        yield from _strings((value.items, value.warning))
    elif isinstance(value, tuple):
        for each in value:
            yield from _strings(each)


class Script:
    """The line mode's `Lines`: it types its answers as a pipe does, and then ends the input."""

    interactive = early = False

    def __init__(self, answers):
        self.answers, self.heard = iter(answers), []

    def mark(self):
        pass

    def write(self, line):
        self.heard.append(line)

    async def read(self):
        return next(self.answers, None)
