"""Reading and writing files, with every failure turned into a problem that names the file."""

import errno
import os
from contextlib import suppress
from pathlib import Path

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.engine import Record, RuleError, read_record
from ddd_tui.engine.decoding import MAX_BYTES

_CAUSES = {
    errno.ENOENT: "cause.missing",
    errno.EISDIR: "cause.folder",
    errno.ENOTDIR: "cause.not_folder",
    errno.EEXIST: "cause.not_folder",
    errno.EACCES: "cause.forbidden",
    errno.EPERM: "cause.forbidden",
    errno.EROFS: "cause.read_only",
    errno.ENOSPC: "cause.full",
    errno.EDQUOT: "cause.full",
}


def cause_of(error: OSError) -> Problem:
    key = _CAUSES.get(error.errno or 0)
    return Problem(key) if key else Problem.about("cause.other", reason=error.strerror or error)


def unwritable(path: Path, error: OSError) -> ProblemError:
    """A file that is to be written need not exist, so what is missing is its folder."""
    cause = Problem("cause.no_folder") if error.errno == errno.ENOENT else cause_of(error)
    return ProblemError("file.unwritable", path=path, cause=cause)


def read_bytes(path: Path, most: int = MAX_BYTES) -> bytes:
    """At most one byte more than the file may have, so that a huge file is refused quickly."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise ProblemError("file.unreadable", path=path, cause=cause_of(error)) from None


def load_record(path: Path, *, check_seed: bool = False) -> Record:
    try:
        return read_record(read_bytes(path), check_seed=check_seed)
    except RuleError as error:
        raise ProblemError("file.refused", path=path, cause=Problem.of(error)) from None


def write_whole(path: Path, text: str) -> None:
    """Replace the file in one step: after any crash it holds the old text or the new."""
    path = Path(os.path.realpath(path))  # so that a symbolic link stays one
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise unwritable(path.parent, error) from None
