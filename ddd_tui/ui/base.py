"""What belongs to one player's app. None of it is global, since one process may serve many."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from textual.driver import Driver
from textual.geometry import Region
from textual.screen import Screen
from textual.widget import Widget

from ddd_tui.bus.link import Link
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.config.settings import Characters, Settings
from ddd_tui.text import LANGUAGES, Translator
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.internals import BaseApp
from ddd_tui.ui.look.look import Look, look_for
from ddd_tui.ui.look.terminal import Terminal
from ddd_tui.ui.services import Services


class PlayerApp(BaseApp):
    """The part of the app that screens and widgets may use."""

    say: Translator
    look: Look
    records_folder: Path | None = None
    """Where this player can find their records as files, if anywhere."""

    def __init__(self, services: Services, terminal: Terminal, driver: type[Driver] | None) -> None:
        # Widgets paint in colours that already suit the terminal, so Textual must not convert them.
        super().__init__(driver_class=driver, ansi_color=True)
        self.library, self.lobby, self.study, self.coach = services
        self.terminal = terminal
        self.problems: list[Problem] = []
        """Waiting for a screen to show them."""
        self._dress(self.settings)

    @property
    def settings(self) -> Settings:
        return self.library.settings

    @property
    def hurried(self) -> bool:
        """Whether animation should give way for now, as it does on a busy server."""
        return False

    def repaint(self, widget: Widget, old: Canvas, new: Canvas, rows: list[int]) -> None:
        """Show the rows in which a widget's picture has changed."""
        widget.refresh(*(Region(0, y, new.width, 1) for y in rows))

    def game_screen(self, link: Link) -> Screen[str | None]:
        """The screen for a link that the lobby gave."""
        raise NotImplementedError

    async def change_settings(self, **changes: Any) -> None:
        settings = replace(self.settings, **changes)
        if "language" in changes:
            self.terminal = self.terminal._replace(insists=False)
        self._dress(settings)
        try:
            await self.library.keep_settings(settings)
        except ProblemError as error:
            self.problems.append(error.problem)

    def take_problems(self) -> str:
        """Whatever the player has not been told yet."""
        problems, self.problems = [*self.library.take_problems(), *self.problems], []
        return " ".join(dict.fromkeys(map(self.say.problem, problems)))

    def _dress(self, settings: Settings) -> None:
        known = settings.language in LANGUAGES and not self.terminal.insists
        self.say = Translator(settings.language if known else self.terminal.language)
        unicode = {Characters.UNICODE: True, Characters.ASCII: False}
        self.look = look_for(
            settings.theme,
            self.terminal.depth,
            unicode.get(settings.characters, self.terminal.unicode),
        )
