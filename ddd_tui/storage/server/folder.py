"""Where a server keeps its files."""

import os
from pathlib import Path
from typing import NamedTuple

from ddd_tui.bus.problems import ProblemError
from ddd_tui.storage.files import cause_of
from ddd_tui.storage.folders import Folders
from ddd_tui.storage.locks import Release, try_lock_folder


class ServerFolder(NamedTuple):
    path: Path

    @classmethod
    def of_user(cls) -> "ServerFolder":
        return cls(Folders.of_user().data / "server")

    @property
    def host_key(self) -> Path:
        return self.path / "host_key"

    @property
    def authorized_keys(self) -> Path:
        return self.path / "authorized_keys"

    @property
    def database(self) -> Path:
        return self.path / "server.sqlite3"

    @property
    def admin(self) -> Path:
        return self.path / "admin.json"

    def lock(self) -> Release | None:
        """Take the folder's lock, or give `None` if a running server has it."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            return try_lock_folder(self.path, "server.lock")
        except OSError as error:
            raise ProblemError("file.unwritable", path=self.path, cause=cause_of(error)) from None

    def in_use(self) -> bool:
        if not os.path.lexists(self.path):
            return False
        if release := self.lock():
            release()
        return release is None


def write_private(path: Path, data: bytes) -> None:
    """Whole or not at all, and never readable by others, not even for a moment."""
    draft = path.with_name(f".{path.name}.tmp")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600, exist_ok=False)
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        raise ProblemError("file.unwritable", path=path.parent, cause=cause_of(error)) from None
