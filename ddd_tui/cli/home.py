"""Wires the parts together for play on this computer."""

import asyncio
import gc
import locale
import os
import signal
import sys
from collections.abc import Awaitable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from ddd_tui.bots.coach import WorkerCoach
from ddd_tui.bots.computer import Computer
from ddd_tui.bots.workers import Workers
from ddd_tui.bus.interfaces import Journal
from ddd_tui.bus.link import Link
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.saves import Saved
from ddd_tui.cli.language import usual_language
from ddd_tui.config.game import GameConfig
from ddd_tui.config.settings import Settings
from ddd_tui.engine.seeds import Seed
from ddd_tui.storage.files import write_whole
from ddd_tui.storage.folders import Folders
from ddd_tui.storage.journal import FileJournal
from ddd_tui.storage.library import HomeLibrary
from ddd_tui.storage.saves import open_saved
from ddd_tui.table.starter import HomeStarter
from ddd_tui.table.study import StudyTables
from ddd_tui.text import Translator
from ddd_tui.text.lineup import missing_expert, simple_config
from ddd_tui.ui.services import Services, Training

if TYPE_CHECKING:
    from textual.driver import Driver

    from ddd_tui.plain.lines import Lines
    from ddd_tui.ui.app import DerbyApp
    from ddd_tui.ui.display import Display
    from ddd_tui.ui.screens.main_menu import Opening

_STARTING_SECONDS = 1.0
_FIRST_FRAME_SECONDS = 0.1  # which is less than any other copy needs to start


class Home:
    """The files, workers and tables of this computer's player, for the app or the line mode."""

    def __init__(self, say: Translator, seed: Seed | None = None) -> None:
        self.say = say
        self.folders = Folders.of_user()
        self.library = HomeLibrary(self.folders)
        self.workers = Workers()
        self.starter = HomeStarter(self._journal, Computer(self.workers).decide, seed)
        self._lock_after = 0.0
        self.warnings: list[Problem] = []
        self.settings = Settings()
        try:
            self.settings = self.library.load_settings()
        except ProblemError as error:
            self.warnings.append(error.problem)

    def saved(self, path: Path | None) -> Saved:
        """The record in a file, or the latest unfinished game."""
        saved = open_saved(path) if path else self._latest_unfinished()
        if saved is None:
            self._print_warnings()
            raise ProblemError("error.nothing_to_resume")
        if turn := saved.record.stray_roll():
            self.warnings.append(Problem("file.stray_roll", {"turn": turn}))
        return saved

    def app(self, opening: "Opening | None", display: "Display") -> "DerbyApp":
        from ddd_tui.ui.app import DerbyApp

        coach = WorkerCoach(self.workers)
        services = Services(self.library, StudyTables(), coach, self.starter, self.folders.games)
        return DerbyApp(services, self.settings, display, opening, self.warnings)

    def show(self, game: GameConfig | Saved | None = None, replay: Saved | None = None) -> None:
        """Open this game or replay, or else the menu. A dumb terminal gets the line mode."""
        from ddd_tui.ui.look.terminal import is_dumb

        if not _has_terminal():
            raise ProblemError("error.no_terminal")
        if not is_dumb(os.environ):
            self._run_app(game, replay)
        elif replay:
            raise ProblemError("error.dumb_terminal")
        else:
            self.tell(game or self._game_for_lines())

    def train(self, training: Training, *, in_lines: bool) -> None:
        """Without a terminal that can show the board, it is in lines of text too."""
        from ddd_tui.ui.look.terminal import is_dumb

        if in_lines or is_dumb(os.environ) or not _has_terminal():
            self._train_in_lines(training)
        else:
            self._run_app(training, None)

    def _train_in_lines(self, training: Training) -> None:
        from ddd_tui.plain.console import Console
        from ddd_tui.plain.training.parts import train
        from ddd_tui.plain.training.trainee import Trainee
        from ddd_tui.ui.look.terminal import Terminal

        terminal = Terminal.of(_environment(), locale.getencoding())
        lines, unicode = Console(), terminal.uses_unicode(self.settings.characters)
        services = self.library, WorkerCoach(self.workers), StudyTables()
        player = Trainee(lines, self.say, unicode, *services, partial(self._play_in_lines, lines))
        self._print_warnings()
        asyncio.run(self._then_close(train(player, *training)))

    def _game_for_lines(self) -> GameConfig | Saved:
        """The line mode has no menu, so it goes on with the last game, or starts a quick one."""
        return self._latest_unfinished() or simple_config(self.say, level=self.settings.level)

    def _run_app(self, game: GameConfig | Saved | Training | None, replay: Saved | None) -> None:
        gc.disable()  # starting up makes many objects and no garbage, so collecting only delays it
        self._lock_after = _FIRST_FRAME_SECONDS if isinstance(game, GameConfig) else 0
        _configure_textual()
        from ddd_tui.ui.display import Display
        from ddd_tui.ui.look.terminal import Terminal
        from ddd_tui.ui.screens.main_menu import ReplayOf

        terminal = Terminal.of(_environment(), locale.getencoding())
        if self.say.language != usual_language():  # so `--lang` was given
            terminal = terminal._replace(language=self.say.language, insists=True)
        app = self.app(ReplayOf(replay) if replay else game, Display(terminal, _driver()))

        async def run() -> None:
            asyncio.get_running_loop().call_later(_STARTING_SECONDS, gc.enable)
            if sys.platform != "win32":
                for stop in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
                    asyncio.get_running_loop().add_signal_handler(stop, app.exit)
            await app.run_async(mouse=self.settings.mouse)

        asyncio.run(self._then_close(run()))
        if parting := app.context.parting():
            print(parting)
        if app.crash:
            self._report(app.crash)
        if app.wants_line_mode:
            gc.enable()
            lines = Home(app.context.say)  # this one's workers and table have closed
            if isinstance(game, Training):
                lines._train_in_lines(game)
            else:
                lines.tell(lines._game_for_lines())

    async def close(self) -> None:
        try:
            await self.starter.close()
        except ProblemError as error:
            print(self.say("game.lost", cause=error.problem), file=sys.stderr)
        finally:
            await self.workers.close()

    def tell(self, game: GameConfig | Saved) -> None:
        """Play in lines of text."""
        from ddd_tui.plain.console import Console

        self.warnings += missing_expert(game)
        self._print_warnings()
        asyncio.run(self._then_close(self._play_in_lines(Console(), game)))

    async def _play_in_lines(self, lines: "Lines", game: GameConfig | Saved) -> None:
        from ddd_tui.plain.game import play_in_lines

        link, coach = await self._open(game), WorkerCoach(self.workers)
        await play_in_lines(link, self.say, lines, coach, self.library)

    async def _open(self, game: GameConfig | Saved) -> Link:
        return await (
            self.starter.open(game) if isinstance(game, GameConfig) else self.starter.resume(game)
        )

    async def _then_close(self, playing: Awaitable[object]) -> None:
        try:
            await playing
        finally:
            await self.close()

    def _report(self, crash: BaseException) -> NoReturn:
        import traceback

        path, details = self.folders.data / "crash.txt", "".join(traceback.format_exception(crash))
        try:
            write_whole(path, details)
        except ProblemError:
            raise crash from None
        raise ProblemError("error.crashed", path=path)

    def _latest_unfinished(self) -> Saved | None:
        found = asyncio.run(self.library.unfinished())
        self.warnings += found.problems
        return found.latest

    def _journal(self, saved: Saved | None) -> Journal:
        lock_after, self._lock_after = self._lock_after, 0
        return FileJournal(self.folders, saved, lock_after)

    def _print_warnings(self) -> None:
        for problem in self.warnings:
            print(self.say.problem(problem), file=sys.stderr)


def _has_terminal() -> bool:
    return bool(sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty())


def _configure_textual() -> None:
    """Through the environment, which it reads when it is imported."""
    # Under kitty's protocol, Ctrl+C on a Russian keyboard is another key.
    os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"
    for name in ("COLUMNS", "LINES"):  # they would stand in for the window's size for good
        os.environ.pop(name, None)


def _environment() -> dict[str, str]:
    """As the user has it: under the C locale, Python adds a UTF-8 `LC_CTYPE` of its own."""
    environ = dict(os.environ)
    if sys.flags.utf8_mode and environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8"):
        del environ["LC_CTYPE"]
    return environ


def _driver() -> "type[Driver] | None":
    if sys.platform != "win32":
        from ddd_tui.ui.input.posix_driver import PosixDriver

        return PosixDriver
    return None  # Textual's own, which reads characters and not bytes
