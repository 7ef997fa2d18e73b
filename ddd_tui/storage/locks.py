"""Locks on files, which other copies of the program respect and which end with their process."""

import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

Release = Callable[[], None]

_OURS: set[Path] = set()


def try_lock(path: Path) -> Release | None:
    """Take the lock and give the function that releases it, or `None` if it is taken.

    Raises `OSError` if the lock's file cannot be made.
    """
    from filelock import FileLock, Timeout  # slow to import, and the menu does without it

    lock = FileLock(path, mode=0o600, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    _OURS.add(path)

    def release() -> None:
        _OURS.discard(path)
        with suppress(OSError):  # Windows does not remove an open file
            path.unlink()
        lock.release()

    return release


def try_lock_folder(folder: Path, name: str) -> Release | None:
    """`try_lock` on a file in the folder, which holds even if somebody deletes that file."""
    with ExitStack() as held:
        if sys.platform != "win32":  # which does not let an open file be deleted
            import fcntl

            descriptor = os.open(folder, os.O_RDONLY)
            held.callback(os.close, descriptor)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return None
            except OSError:  # NFS locks no folders
                pass
        if not (release := try_lock(folder / name)):
            return None
        held.callback(release)
        return held.pop_all().close


def is_locked(path: Path) -> bool:
    return path in _OURS or is_locked_elsewhere(path)


def is_locked_elsewhere(path: Path) -> bool:
    if path in _OURS or not os.path.lexists(path):
        return False
    try:
        release = try_lock(path)
    except OSError:
        return False
    if release:
        release()
    return release is None
