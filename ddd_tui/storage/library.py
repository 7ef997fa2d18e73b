"""The settings, games and progress of whoever is at this computer."""

import asyncio
import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.progress import Progress
from ddd_tui.bus.saves import GameList, Saved, SavedGames
from ddd_tui.config.settings import Settings
from ddd_tui.storage.files import read_bytes, write_whole
from ddd_tui.storage.folders import Folders
from ddd_tui.storage.saves import SavesFolder, open_saved
from ddd_tui.storage.settings import changed_settings, read_settings


class HomeLibrary:
    """The bus's `Library`, in files. A game's key is its path."""

    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self._saves = SavesFolder(folders)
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
        return await asyncio.to_thread(self._saves.to_continue)

    async def games(self, start: int = 0, most: int | None = None) -> GameList:
        return await asyncio.to_thread(self._saves.page, start, most)

    async def game(self, key: str) -> Saved:
        return await asyncio.to_thread(open_saved, Path(key))

    async def delete(self, key: str) -> None:
        await asyncio.to_thread(self._saves.delete, Path(key))

    async def progress(self) -> Progress:
        return await asyncio.to_thread(_load_progress, self._folders)

    async def add_progress(self, news: Progress) -> Progress:
        return await asyncio.to_thread(_add_progress, self._folders, news)

    @contextmanager
    def _settings_text(self) -> Iterator[bytes | None]:
        """The file's text, if it exists. A problem in the block is told as one with this file."""
        path = self._folders.settings
        text = read_bytes(path) if os.path.lexists(path) else None
        try:
            yield text
        except ProblemError as error:
            raise ProblemError("file.bad_settings", path=path, cause=error.problem) from None


def _load_progress(folders: Folders) -> Progress:
    from ddd_tui.storage import progress_file  # slow to import, so not before the first frame

    return progress_file.load(folders)


def _add_progress(folders: Folders, news: Progress) -> Progress:
    from ddd_tui.storage import progress_file

    return progress_file.add(folders, news)
