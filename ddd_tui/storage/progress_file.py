"""The progress of whoever is at this computer, in one file that several windows may share."""

import os
from contextlib import suppress

from filelock import FileLock, Timeout

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.progress import Progress
from ddd_tui.storage.files import read_bytes, unwritable, write_whole
from ddd_tui.storage.folders import Folders
from ddd_tui.storage.progress import read_progress, write_progress
from ddd_tui.training.figures import without_games

_MOST_BYTES = 16 * 2**20
_LOCK_SECONDS = 5


def load(folders: Folders) -> Progress:
    """Without the grades of games that have been deleted, in the program or by hand."""
    path = folders.progress
    text = read_bytes(path, _MOST_BYTES) if os.path.lexists(path) else None
    try:
        progress = read_progress(text)
    except ProblemError as error:
        raise ProblemError("file.bad_progress", path=path, cause=error.problem) from None
    with suppress(OSError):  # without the folder, the file is all that was brought along
        there = {game.name for game in folders.games.iterdir()}
        if gone := {grade.game for grade in progress.grades} - there:
            return without_games(progress, gone)
    return progress


def add(folders: Folders, news: Progress) -> Progress:
    """A file that cannot be read is left as it is."""
    path = folders.progress
    try:
        with FileLock(path.parent / "locks" / f"{path.name}.lock", timeout=_LOCK_SECONDS):
            progress = load(folders).merged(news)
            write_whole(path, write_progress(progress))
            return progress
    except Timeout:
        raise ProblemError("file.progress_locked", path=path) from None
    except OSError as error:
        raise unwritable(path.parent, error) from None
