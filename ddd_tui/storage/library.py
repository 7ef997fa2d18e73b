"""The settings and past games of whoever is at this computer."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.protocols import Saved
from ddd_tui.config.settings import Settings
from ddd_tui.storage.claims import is_claimed_elsewhere
from ddd_tui.storage.files import load_record, read_bytes, write_whole
from ddd_tui.storage.folders import Folders
from ddd_tui.storage.settings import read_settings, write_settings

MOST_GAMES = 500


class HomeLibrary:
    """A file that cannot be read is named once, and left as it is."""

    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self._problems: list[Problem] = []
        self._named: set[Path] = set()
        self._writing = asyncio.Lock()
        self.settings = Settings()
        try:
            self.settings = self._stored_settings()[0]
        except ProblemError as error:
            self._problems.append(error.problem)

    async def keep_settings(self, settings: Settings) -> None:
        self.settings = settings
        async with self._writing:
            await asyncio.to_thread(self._write_settings)

    async def unfinished(self) -> Saved | None:
        return await asyncio.to_thread(self._latest_unfinished)

    async def games(self) -> list[Saved]:
        return await asyncio.to_thread(lambda: list(self._load(self._paths()[:MOST_GAMES])))

    def take_problems(self) -> list[Problem]:
        problems, self._problems = self._problems, []
        return problems

    def _stored_settings(self) -> tuple[Settings, bytes | None]:
        path = self._folders.settings
        if not os.path.lexists(path):
            return Settings(), None
        text = read_bytes(path)
        try:
            return read_settings(text), text
        except ProblemError as error:
            raise ProblemError("file.bad_settings", path=path, cause=error.problem) from None

    def _write_settings(self) -> None:
        _, old = self._stored_settings()  # raises if damaged, so that it is never written over
        write_whole(self._folders.settings, write_settings(self.settings, old))

    def _latest_unfinished(self) -> Saved | None:
        candidates = (path for path in self._paths() if not _has_result(path))
        unfinished = (game for game in self._load(candidates) if not game.record.position.finished)
        in_use = None  # a game that another window is playing is offered only as a last resort
        for game in unfinished:
            if not is_claimed_elsewhere(self._folders.lock_of(Path(game.key))):
                return game
            in_use = in_use or game
        return in_use

    def _paths(self) -> list[Path]:
        try:
            return sorted(self._folders.games.glob("*.ddd"), key=_modified, reverse=True)
        except OSError:
            return []

    def _load(self, paths: Iterator[Path] | list[Path]) -> Iterator[Saved]:
        for path in paths:
            try:
                yield open_saved(path)
            except ProblemError as error:
                if path not in self._named:
                    self._named.add(path)
                    self._problems.append(Problem("file.left_alone", {"cause": error.problem}))


def open_saved(path: Path) -> Saved:
    record = load_record(path)
    people = [seat for seat, player in enumerate(record.players) if player.human]
    seat = people[0] if len(people) == 1 else None
    return Saved(str(path), record, datetime.fromtimestamp(_modified(path)), seat)


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0


def _has_result(path: Path) -> bool:
    """Spares replaying every finished game in search of an unfinished one."""
    with suppress(ProblemError):
        return b"\nresult:" in read_bytes(path)[-16:]
    return False
