"""Wires the parts together for play on this computer."""

import asyncio
import gc
import locale
import os
import signal
import sys
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from ddd_tui.bots.coach import WorkerCoach
from ddd_tui.bots.computer import Computer
from ddd_tui.bots.workers import Workers
from ddd_tui.bus.interfaces import Journal
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.saves import Saved
from ddd_tui.cli.language import usual_language
from ddd_tui.client.games import HomeGames
from ddd_tui.config.game import GameConfig
from ddd_tui.config.settings import Settings
from ddd_tui.engine.seeds import Seed
from ddd_tui.pages.navigator import Navigator
from ddd_tui.pages.page import Open, Quit
from ddd_tui.pages.user import User
from ddd_tui.storage.files import write_whole
from ddd_tui.storage.folders import Folders
from ddd_tui.storage.journal import FileJournal
from ddd_tui.storage.library import HomeLibrary
from ddd_tui.storage.saves import open_saved
from ddd_tui.table.starter import HomeStarter
from ddd_tui.table.study import StudyTables
from ddd_tui.text import Translator

if TYPE_CHECKING:
    from textual.driver import Driver

    from ddd_tui.ui.app import DerbyApp
    from ddd_tui.ui.look.terminal import Terminal

_ERRORS_SHOWN = 1 << 14
_STARTING_SECONDS = 1.0
_FIRST_FRAME_SECONDS = 0.25  # which is less than any other copy needs to start


class Home:
    """The files, workers and tables of this computer's player, for the app or the line mode."""

    def __init__(self, say: Translator, seed: Seed | None = None, command: str = "") -> None:
        """`command` starts the outside bot. It comes only from the command line."""
        self.say, self._command = say, command
        self.folders = Folders.of_user()
        self.library = HomeLibrary(self.folders)
        self.workers = Workers()
        decide, self._outside = Computer(self.workers).decide, None
        if command:
            from ddd_tui.bots.outside import OutsideSeats

            self._outside = OutsideSeats(command, decide)
        self.starter = HomeStarter(
            self._journal, self._outside.decide if self._outside else decide, seed
        )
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

    def user(self) -> User:
        return User(
            self.library,
            StudyTables(),
            WorkerCoach(self.workers),
            HomeGames(self.starter),
            self.settings,
            self.say.language,
            insists=self.say.language != usual_language(),  # so `--lang` was given
            records_folder=self.folders.games,
            bot_command=self._command,
        )

    def show(self, first: Open, *, plain: bool = False) -> None:
        """Open this page on the screen, or in lines if it is `plain` or the terminal is dumb."""
        from ddd_tui.ui.look.terminal import Terminal, is_dumb

        terminal, user = Terminal.of(_environment(), locale.getencoding()), self.user()
        user.unicode = terminal.uses_unicode(self.settings.characters)
        if not (plain or has_terminal()):
            raise ProblemError("error.no_terminal")
        user.in_lines = plain or is_dumb(os.environ)
        crash = asyncio.run(self._show(Navigator(user), first, terminal))
        if crash:
            self._report(crash)

    async def _show(
        self, navigator: Navigator, first: Open, terminal: "Terminal"
    ) -> Exception | None:
        """Gives the app's crash, if there is one."""
        try:
            async with self._outside_bot(navigator), navigator:
                if navigator.user.in_lines:
                    self._print_warnings()
                    await _tell(navigator, navigator.start(first, alone=True))
                    return None
                app = await self._run_app(navigator, first, terminal)
                if app.wants_line_mode:
                    await _tell(navigator)
                return app.crash
        finally:
            await self.close()

    @asynccontextmanager
    async def _outside_bot(self, navigator: Navigator) -> AsyncIterator[None]:
        """If it fails, the program ends. Its standard error would spoil a screen, so it waits."""
        if not (outside := self._outside):
            yield
            return
        import tempfile

        async def quit_on_failure() -> None:
            await outside.until_failed()
            await navigator.go(Quit())

        quitting = asyncio.create_task(quit_on_failure())
        with tempfile.TemporaryFile() as errors:
            try:
                async with outside.running(None if navigator.user.in_lines else errors):
                    yield
            finally:
                quitting.cancel()
                errors.seek(max(errors.seek(0, os.SEEK_END) - _ERRORS_SHOWN, 0))
                print(errors.read().decode(errors="replace"), end="", file=sys.stderr)

    async def _run_app(self, navigator: Navigator, first: Open, terminal: "Terminal") -> "DerbyApp":
        gc.disable()  # starting up makes many objects and no garbage, so collecting only delays it
        self._lock_after = _FIRST_FRAME_SECONDS if isinstance(first.given, GameConfig) else 0
        _configure_textual()
        from ddd_tui.ui.app import DerbyApp
        from ddd_tui.ui.display import Display

        await navigator.start(first, or_menu=True)
        navigator.page.tell(*self.warnings)
        app, loop = DerbyApp(navigator, Display(terminal, _driver())), asyncio.get_running_loop()
        loop.call_later(_STARTING_SECONDS, gc.enable)
        stops: list[int] = []
        if sys.platform != "win32":
            stops = [signal.SIGTERM, signal.SIGHUP, signal.SIGINT]
        for stop in stops:
            loop.add_signal_handler(stop, app.exit)
        await app.run_async(mouse=self.settings.mouse)
        for stop in stops:
            loop.remove_signal_handler(stop)
        if navigator.user.parting:
            print(navigator.user.parting)
        return app

    async def close(self) -> None:
        try:
            await self.starter.close()
        except ProblemError as error:
            print(self.say("game.lost", cause=error.problem), file=sys.stderr)
        finally:
            await self.workers.close()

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


async def _tell(navigator: Navigator, start: Awaitable[None] | None = None) -> None:
    from ddd_tui.plain.console import Console
    from ddd_tui.plain.dialogue import Dialogue

    if failure := await Dialogue(navigator, Console()).run(start):
        raise ProblemError.of(failure)


def has_terminal() -> bool:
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
