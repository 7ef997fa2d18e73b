"""A game's `.ddd` file, rewritten after every step."""

import asyncio
import os
import threading
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.saves import Saved
from ddd_tui.bus.view import View
from ddd_tui.engine import Record, write_record
from ddd_tui.engine.extras import dated
from ddd_tui.storage.files import load_record, write_whole
from ddd_tui.storage.folders import Folders
from ddd_tui.storage.locks import Release, try_lock
from ddd_tui.storage.saves import note_last_game


class FileJournal:
    """Goes on in a saved game's own file only if no other copy of the program is using it.

    Otherwise, and for a record from outside the games folder, it starts a new file.
    With `lock_after`, that is locked only after so many seconds, since the first lock is slow.
    """

    def __init__(self, folders: Folders, saved: Saved | None = None, lock_after: float = 0) -> None:
        self._lock_after = lock_after
        self._folders = folders
        self._saved = saved
        self._path: Path | None = None
        self._stored: Record | None = None
        self._unlock: Release | None = None
        self._writing = threading.Lock()

    async def keep(self, record: Record, view: View | None = None) -> None:
        await asyncio.to_thread(self._write, record)

    def close(self) -> None:
        with self._writing:  # a cancelled `keep` may still be at work
            if self._path:
                note_last_game(self._folders, self._path)
            self._release()
            self._saved = self._path = self._stored = None

    def _write(self, record: Record) -> None:
        with self._writing:
            if self._path is None:
                self._path = self._own_file() or self._new_file()
                note_last_game(self._folders, self._path)
            if record != self._stored:  # only looking at a game leaves its file as it was
                # Without a date of its own, a game has its file's time, which is about to change.
                text = write_record(dated(record, self._saved.when) if self._saved else record)
                write_whole(self._path, text)
                self._stored = record

    def _own_file(self) -> Path | None:
        if not (self._saved and self._saved.key):
            return None
        path = Path(self._saved.key).resolve()
        if path.parent != self._folders.games.resolve() or not self._lock(path):
            return None
        with suppress(ProblemError):
            if load_record(path) == self._saved.record:  # nobody has played on since it was read
                self._stored = self._saved.record
                return path
        self._release()
        return None

    def _new_file(self) -> Path:
        path = self._folders.games / f"{datetime.now():%Y-%m-%d-%H%M%S}-{os.urandom(3).hex()}.ddd"
        if seconds := self._lock_after:
            self._lock_after = 0
            threading.Timer(seconds, self._lock_late, [path]).start()
        else:
            self._lock(path)
        return path

    def _lock_late(self, path: Path) -> None:
        with self._writing:
            if self._path == path and not self._lock(path):
                self._path = self._stored = None  # another copy was quicker, and keeps that file

    def _lock(self, path: Path) -> bool:
        try:
            self._unlock = try_lock(self._folders.lock_of(path))
        except OSError:
            return False
        return self._unlock is not None

    def _release(self) -> None:
        if self._unlock:
            self._unlock()
            self._unlock = None
