"""A claim on a file name that other copies of the program respect, and that dies with its process.

The `filelock` package does this too, but importing it takes a tenth of the program's start-up.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

if sys.platform == "win32":
    import msvcrt

    def _lock(file: BinaryIO) -> None:
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _lock(file: BinaryIO) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


_OURS: set[Path] = set()


class TakenError(OSError):
    """Someone else has the claim."""


class Claim:
    """Raises `TakenError`, or another `OSError` if the disk cannot hold it."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._path = path
        self._file = path.open("ab")
        try:
            _lock(self._file)
            # Its last holder may have removed the file between our opening and locking it.
            if not os.path.samestat(os.fstat(self._file.fileno()), path.stat()):
                raise FileExistsError(path)
        except OSError as error:
            self._file.close()
            taken = BlockingIOError | PermissionError | FileExistsError | FileNotFoundError
            if isinstance(error, taken):
                raise TakenError(path) from None
            raise
        _OURS.add(path)

    def release(self) -> None:
        with suppress(OSError):  # Windows does not remove an open file, and so keeps it for reuse
            self._path.unlink()
        self._file.close()
        _OURS.discard(self._path)


def is_claimed_elsewhere(path: Path) -> bool:
    if path in _OURS or not os.path.lexists(path):
        return False
    try:
        Claim(path).release()
    except OSError as error:
        return isinstance(error, TakenError)
    return False
