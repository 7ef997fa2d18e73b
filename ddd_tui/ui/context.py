"""What belongs to one player's app. None of it is global, since one process may serve many."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Protocol, cast

from textual.app import App
from textual.dom import DOMNode

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.config.settings import Settings, Speed
from ddd_tui.text import LANGUAGES, Translator
from ddd_tui.ui.banner import Banner
from ddd_tui.ui.display import Display
from ddd_tui.ui.look.look import Look, look_for
from ddd_tui.ui.services import Services
from ddd_tui.ui.sizes import is_small


class AppContext:
    """The part of the app that screens and widgets use: its services, and the current settings.

    `say` and `look` follow from the settings and the terminal.
    """

    say: Translator
    look: Look

    def __init__(
        self, app: App[Any], services: Services, settings: Settings, display: Display
    ) -> None:
        self.library, self.study, self.coach = services.library, services.study, services.coach
        self.records_folder = services.records_folder
        self.display = display
        self.touch = False
        """Whether the player was last seen to use a finger, and not a mouse or the arrow keys."""
        self.typing_in: object = None
        """The text field for which a phone should show its keyboard, if there is one."""
        self.parting: Callable[[], str] = str
        """Gives a line to print once the app has ended, or an empty one."""
        self.banner: Banner | None = None
        self._app = app
        self._terminal = display.terminal
        self._apply(settings)

    @property
    def speed(self) -> Speed:
        """Of animation right now: as set, unless the display is too busy for any."""
        return Speed.OFF if self.display.busy else self.settings.speed

    @property
    def small(self) -> bool:
        """Whether the window has a phone's layout."""
        return is_small(self._app.size)

    @property
    def tapping(self) -> bool:
        """Whether to offer buttons in place of keys."""
        return self.touch or self.small

    def type_in(self, field: object) -> None:
        """Tell the display that this field takes text, or with `None` that none does any more."""
        if field is not None or self.typing_in is not None:
            self.typing_in = field
            self.display.expect_text(field is not None)

    async def change_settings(self, **changes: Any) -> Problem | None:
        """Apply these fields at once, and store them. Returns the reason if they are not stored."""
        if "language" in changes:
            self._terminal = self._terminal._replace(insists=False)
        self._apply(replace(self.settings, **changes))
        if "mouse" in changes:
            self.display.report_mouse(self._app, self.settings.mouse)
        try:
            await self.library.save_settings(self.settings, changes.keys())
        except ProblemError as error:
            return error.problem
        return None

    def describe(self, *problems: Problem | None) -> str:
        """The problems as one text in the player's language, each said once."""
        return " ".join(dict.fromkeys(self.say.problem(each) for each in problems if each))

    def _apply(self, settings: Settings) -> None:
        self.settings, terminal = settings, self._terminal
        known = settings.language in LANGUAGES and not terminal.insists
        self.say = Translator(settings.language if known else terminal.language)
        unicode = terminal.uses_unicode(settings.characters)
        self.look = look_for(settings.theme, terminal.depth, unicode)


class _HasContext(Protocol):
    context: AppContext


def context_of(node: DOMNode) -> AppContext:
    """The context of the app that a screen or widget is being built for."""
    return cast(_HasContext, node.app).context
