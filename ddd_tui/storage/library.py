"""The settings and past games of whoever is at this computer."""

import asyncio
import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.saves import Saved, SavedGames
from ddd_tui.config.settings import Settings
from ddd_tui.storage.files import load_record, read_bytes, write_whole
from ddd_tui.storage.folders import Folders
from ddd_tui.storage.locks import is_locked_elsewhere
from ddd_tui.storage.settings import changed_settings, read_settings

MOST_GAMES = 500


class HomeLibrary:
    """The bus's `Library`, in files. One that cannot be read is named once, and left as it is."""

    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self._named: set[Path] = set()
        self._writing = asyncio.Lock()

    def load_settings(self) -> Settings:
        with self._settings_text() as text:
            return read_settings(text)

    async def save_settings(self, settings: Settings, changed: Collection[str]) -> None:
        def write() -> None:
            with self._settings_text() as text:
                new_text = changed_settings(text, settings, changed)
            write_whole(self._folders.settings, new_text)

        async with self._writing:
            await asyncio.to_thread(write)

    async def unfinished(self) -> SavedGames:
        return await asyncio.to_thread(self._latest_unfinished)

    async def games(self) -> SavedGames:
        return await asyncio.to_thread(self._past_games)

    @contextmanager
    def _settings_text(self) -> Iterator[bytes | None]:
        """The file's text, if it exists. A problem in the block is told as one with this file."""
        path = self._folders.settings
        text = read_bytes(path) if os.path.lexists(path) else None
        try:
            yield text
        except ProblemError as error:
            raise ProblemError("file.bad_settings", path=path, cause=error.problem) from None

    def _past_games(self) -> SavedGames:
        problems: list[Problem] = []
        games = tuple(self._load(self._paths()[:MOST_GAMES], problems))
        return SavedGames(games, tuple(problems))

    def _latest_unfinished(self) -> SavedGames:
        problems: list[Problem] = []
        found: tuple[Saved, ...] = ()
        for game in self._load((p for p in self._paths() if not _has_result(p)), problems):
            if game.record.position.finished:
                continue
            if not is_locked_elsewhere(self._folders.lock_of(Path(game.key))):
                found = (game,)
                break
            found = found or (game,)  # one that another window is playing is the last resort
        return SavedGames(found, tuple(problems))

    def _paths(self) -> list[Path]:
        try:
            return sorted(self._folders.games.glob("*.ddd"), key=_modified, reverse=True)
        except OSError:
            return []

    def _load(self, paths: Iterable[Path], problems: list[Problem]) -> Iterator[Saved]:
        for path in paths:
            try:
                yield open_saved(path)
            except ProblemError as error:
                if path not in self._named:
                    self._named.add(path)
                    problems.append(Problem("file.left_alone", {"cause": error.problem}))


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
