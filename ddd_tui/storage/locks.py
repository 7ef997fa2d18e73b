"""Locks on files, which other copies of the program respect and which end with their process."""

import os
from collections.abc import Callable
from contextlib import suppress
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
