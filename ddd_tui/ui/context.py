"""What one player's screens and widgets share. None of it is global: a process may serve many."""

from typing import Any, NamedTuple, Protocol, cast

from textual.app import App
from textual.dom import DOMNode

from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action
from ddd_tui.text import Translator
from ddd_tui.ui.display import Display
from ddd_tui.ui.look.look import Look, look_for
from ddd_tui.ui.sizes import is_small


class Banner(NamedTuple):
    """A line from the server, which takes the title bar's place on every screen."""

    text: str
    ground: str = "gold"
    page: int = 0
    """Counts up, to show a text that is wider than the screen a part at a time."""
    on_click: Action | None = None


class _Showing(Protocol):
    """The app, as its screens use it."""

    async def act(self, action: Action) -> None:
        """Returns once the action's effect is on the screen."""

    async def refill(self) -> None:
        """Fill the screen again, for something of its own has changed."""

    def outdate(self) -> None:
        """The same, soon."""


class AppContext:
    """The player's language and look, their window, and the way to act on their page."""

    say: Translator
    look: Look

    def __init__(self, app: App[Any], user: User, display: Display) -> None:
        showing = cast(_Showing, app)
        self.act, self.refill, self.outdate = showing.act, showing.refill, showing.outdate
        self.user, self.display = user, display
        self.heard = ("", 0)
        """A room, and the number of the last line of its chat that has been shown."""
        self.banner: Banner | None = None
        self._app = app
        self.settings = user.settings
        self._apply()

    @property
    def small(self) -> bool:
        """Whether the window is narrow, and has one column with buttons in place of keys."""
        return is_small(self._app.size)

    def follow_settings(self) -> bool:
        """Take in any change of the settings, and say whether there was one."""
        before, self.settings = self.settings, self.user.settings
        if before is self.settings:
            return False
        if before.mouse != self.settings.mouse:
            self.display.report_mouse(self._app, self.settings.mouse)
        self._apply()
        return True

    def _apply(self) -> None:
        terminal, self.say = self.display.terminal, self.user.say
        self.user.unicode = terminal.uses_unicode(self.settings.characters)
        self.look = look_for(self.settings.theme, terminal.depth, self.user.unicode)


class _HasContext(Protocol):
    context: AppContext


def context_of(node: DOMNode) -> AppContext:
    """The context of the app that a screen or widget is being built for."""
    return cast(_HasContext, node.app).context
