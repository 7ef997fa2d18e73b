"""The progress of whoever is at this computer, in one file that several windows may share."""

import os
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.progress import Progress
from ddd_tui.storage.files import read_bytes, unwritable, write_whole
from ddd_tui.storage.progress import read_progress, write_progress
from ddd_tui.training.figures import without_game

_MOST_BYTES = 16 * 2**20
_LOCK_SECONDS = 5


def load(path: Path) -> Progress:
    text = read_bytes(path, _MOST_BYTES) if os.path.lexists(path) else None
    try:
        return read_progress(text)
    except ProblemError as error:
        raise ProblemError("file.bad_progress", path=path, cause=error.problem) from None


def add(path: Path, news: Progress) -> Progress:
    return _change(path, lambda progress: progress.merged(news))


def drop_game(path: Path, game: str) -> None:
    if any(grade.game == game for grade in load(path).grades):
        _change(path, lambda progress: without_game(progress, game))


def _change(path: Path, change: Callable[[Progress], Progress]) -> Progress:
    """A file that cannot be read is left as it is."""
    try:
        with FileLock(path.parent / "locks" / f"{path.name}.lock", timeout=_LOCK_SECONDS):
            progress = change(load(path))
            write_whole(path, write_progress(progress))
            return progress
    except Timeout:
        raise ProblemError("file.progress_locked", path=path) from None
    except OSError as error:
        raise unwritable(path.parent, error) from None
