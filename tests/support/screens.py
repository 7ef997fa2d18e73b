"""The app without a terminal, and someone sitting at it."""

import asyncio
from contextlib import asynccontextmanager
from time import monotonic
from unittest.mock import patch

from textual import events
from textual.geometry import Offset, Size

from ddd_tui.ui.app import DerbyApp
from ddd_tui.ui.display import Display
from ddd_tui.ui.look.terminal import Terminal
from ddd_tui.ui.screens.board import BoardScreen
from ddd_tui.ui.widgets.painted import Painted
from tests.support.pages import at_home

PLAIN_TERMINAL = Terminal()
_KEYS = {"space": ("space", " "), "?": ("question_mark", "?")}


@asynccontextmanager
async def opened(game=None, size=(80, 24), seed="test", terminal=PLAIN_TERMINAL, **settings):
    """The real app on the real table and saves. Animation is off, and the tutorial is declined."""
    async with at_home(game, seed, **settings) as player, shown(player, size, terminal) as you:
        yield you


@asynccontextmanager
async def shown(player, size=(80, 24), terminal=PLAIN_TERMINAL):
    # The pilot presses keys as fast as a keyboard repeats them.
    with patch("ddd_tui.ui.input.held_keys.REPEAT", (0, 0)):
        async with DerbyApp(player.navigator, Display(terminal)).run_test(size=size) as pilot:
            you = AppUser(pilot)
            await you.obeyed()
            yield you


async def obeyed_by(app):
    """Wait until all input so far has had its effect."""
    while app.is_running and not app.crash:
        if not (app.message_queue_size or app.input._unfinished_tasks):
            return
        await asyncio.sleep(0.001)


def strips(app):
    return app.screen._compositor.render_strips()


class AppUser:
    """Reads a running app's screen, and presses and clicks as a player does."""

    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app
        self.names = [""] * 6
        """For the seats of the games that a tour sits down at."""
        self._taps = 0

    @property
    def at(self):
        """The first word of the page's address."""
        return self.app.navigator.page.address.split("/")[1]

    @property
    def on_board(self):
        return isinstance(self.app.screen, BoardScreen)

    @property
    def menu(self):
        return self.app.screen.menu

    @property
    def user(self):
        return self.app.navigator.user

    @property
    def scene(self):
        return getattr(self.app.screen, "scene", None)

    @property
    def lines(self):
        return [strip.text for strip in strips(self.app)]

    @property
    def text(self):
        """What is on the screen, with each run of spaces and line ends as one space."""
        return " ".join(" ".join(self.lines).split())

    async def until(self, condition):
        """Wait for a condition, or for some text to be shown."""
        holds = condition if callable(condition) else lambda: condition in self.text
        for _ in range(2000):
            if holds():
                return
            await asyncio.sleep(0.01)
        raise AssertionError(f"waited in vain for {condition}:\n" + "\n".join(self.lines))

    async def rest(self):
        """Wait until the game asks something, or has given way to another screen."""

        def resting():
            return not self.on_board or (self.scene and self.scene.cursor)

        await self.obeyed()
        await self.until(resting)
        await self.obeyed()

    async def obeyed(self):
        """Wait until all input so far has had its effect, and that is drawn."""
        await asyncio.sleep(0)
        await asyncio.wait_for(obeyed_by(self.app), 20)
        if self.app.is_running:
            await self.app.show_page()
            await self.app.screen.wait_for_refresh()

    async def press(self, *keys):
        for key in keys:
            self.type_ahead(key)
            await self.obeyed()

    def type_ahead(self, *keys):
        """All at once, as keys come over a network."""
        for key in keys:
            self.app.post_message(events.Key(*_KEYS.get(key, (key, None))))

    async def play(self, *keys):
        """Press each key when the game is ready for it."""
        for key in keys:
            await self.rest()
            await self.press(key)
        await self.rest()

    async def resize(self, *size):
        self.app.post_message(events.Resize(Size(*size), Size(*size)))
        await self.until(lambda: self.app.screen.outer_size == size)
        await self.obeyed()

    def find(self, text):
        """The column and row of the last place where this text is shown."""
        found = [(line.index(text), y) for y, line in enumerate(self.lines) if text in line]
        assert found, f"{text!r} is not shown:\n" + "\n".join(self.lines)
        return found[-1]

    def spot(self, target):
        """A cell that the mouse takes to mean this target."""
        for region, meaning in self.targets():
            if meaning == target and type(meaning) is type(target):
                return region.offset
        raise AssertionError(f"nothing on the screen stands for {target}")

    def targets(self):
        """Each region of the screen that means something to the mouse, with its meaning."""
        return [
            (region.intersection(widget.canvas.region).translate(widget.region.offset), meaning)
            for widget in self.app.screen.query(Painted)
            if widget.region  # a hidden one keeps its last picture
            for region, meaning in widget.canvas._targets
        ]

    async def click(self, where):
        x, y = self.find(where) if type(where) is str else self.spot(where)
        self._taps += 1
        for kind in (events.MouseDown, events.MouseUp):
            event = kind(None, x, y, 0, 0, 1, False, False, False)
            event.time = monotonic() + self._taps
            self.app.post_message(event)
        await self.obeyed()

    async def tap(self, where, at_once=False):
        """As a finger does, on a text, a target or a cell: after a good look, unless `at_once`."""
        if type(where) is not Offset:
            where = self.find(where) if type(where) is str else self.spot(where)
        self._taps += not at_once
        for kind in (events.MouseDown, events.MouseUp):
            event = kind(None, *where, 0, 0, 1, False, False, False)
            event.time = monotonic() + (0 if at_once else self._taps)
            self.app.post_message(event)
        await self.obeyed()

    async def choose(self, item):
        """Go down a menu to the item with this id, and press Enter."""
        await self.move_to(item)
        await self.press("enter")
        await self.pilot.pause(0)

    async def move_to(self, item):
        menu = self.menu
        for entry in menu.listing.items:
            if item in [member.id for member in entry.item.items]:
                await self.choose(entry.item.id)
        ids = [entry.item.id for entry in menu.listing.items]
        await self.press(*["down"] * ((ids.index(item) - menu.listing.cursor) % len(ids)))
