"""Where a server keeps its files."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ddd_tui.runtime.log import log
from ddd_tui.storage.files import unwritable
from ddd_tui.storage.folders import Folders
from ddd_tui.storage.locks import Release, try_lock_folder

_LOCK = "server.lock"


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
        """Where it really is, since SQLite keeps its log there, and not beside a link."""
        path = self.path / "server.sqlite3"
        return Path(os.path.realpath(path)) if os.path.islink(path) else path  # noqa: PTH114

    @property
    def admin(self) -> Path:
        return self.path / "admin.json"

    @property
    def motd(self) -> Path:
        return self.path / "motd"

    def has_use_for(self, real_path: Path) -> bool:
        """Whether a server would take a file there for one of its own."""
        own = (self.host_key, self.authorized_keys, self.admin, self.motd, self.path / _LOCK)
        if str(real_path).startswith(os.path.realpath(self.database)):
            return True
        return str(real_path) in map(os.path.realpath, own)

    def make(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise unwritable(self.path, error) from None

    def lock(self) -> Release | None:
        """Take the folder's lock, or give `None` if a running server has it."""
        self.make()
        try:
            return try_lock_folder(self.path, _LOCK)
        except OSError as error:
            raise unwritable(self.path, error) from None

    def make_private(self) -> None:
        """Close the folder to other users: the host may have made it, with the usual mode."""
        try:
            self.path.chmod(0o700)
        except OSError as error:  # another user owns it, and has let this one in
            log("folder-not-private", path=self.path, why=error.strerror)

    def in_use(self) -> bool:
        if not os.path.lexists(self.path):
            return False
        if release := self.lock():
            release()
        return release is None


def write_private(path: Path, data: bytes, *, replace: bool = True) -> None:
    try:
        with drafting(path, replace=replace) as draft:
            draft.write_bytes(data)
    except OSError as error:
        raise unwritable(path.parent, error) from None


@contextmanager
def drafting(path: Path, *, replace: bool = True) -> Iterator[Path]:
    """An empty file of its own, never readable by others, that becomes `path` after the block.

    So that is whole or not there, also after a power cut. Without `replace`, a file that another
    process has written meanwhile stays.
    """
    draft = path.with_name(f".{path.name}.{os.urandom(8).hex()}.tmp")
    draft.touch(mode=0o600, exist_ok=False)
    try:
        yield draft
        sync(draft)
        if replace:
            draft.replace(path)
        else:
            with suppress(FileExistsError):
                os.link(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    sync(path.parent)


def sync(path: Path) -> None:
    """Put a file on the disk, or a folder's list of names."""
    is_folder = path.is_dir()
    if not (is_folder and sys.platform == "win32"):  # which cannot open a folder
        descriptor = os.open(path, os.O_RDONLY if is_folder else os.O_RDWR)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
