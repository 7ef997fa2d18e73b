"""What a database file is, and what is wrong with it, found out without changing it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.storage.files import cause_of
from ddd_tui.storage.server.folder import sync, write_private

_MAGIC = b"SQLite format 3\0"
_HEADER_BYTES = 100
_JOURNAL_BYTE, _WAL = 18, b"\2"
_TOKEN_BYTES = slice(68, 72)  # the header's `application_id`, which SQLite leaves to its user
_PASSING_CAUSES = {
    "SQLITE_BUSY": "cause.locked",
    "SQLITE_LOCKED": "cause.locked",
    "SQLITE_FULL": "cause.full",
    "SQLITE_IOERR": "cause.disk_error",
    "SQLITE_READONLY": "cause.not_writable",
    "SQLITE_CANTOPEN": "cause.not_writable",
}
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")


def log_of(path: Path) -> Path:
    """Its write-ahead log, which holds the latest commits."""
    return path.with_name(f"{path.name}-wal")


def has_log(path: Path) -> bool:
    try:
        return log_of(path).stat().st_size > 0
    except FileNotFoundError:
        return False


def is_in_service(path: Path) -> bool:
    """Whether a server has run on this very file. A backup's header says that it has no log."""
    header = _header(path)
    return header.startswith(_MAGIC) and header[_JOURNAL_BYTE : _JOURNAL_BYTE + 1] == _WAL


def token_of(path: Path) -> Path:
    """Each start writes a new token both here and into the database, before any log begins."""
    return path.with_name(f"{path.name}-token")


def renew_token(sql: sqlite3.Connection, path: Path) -> None:
    """If a reader keeps it from the file, there is none, and a log is taken on trust."""
    token_of(path).unlink(missing_ok=True)
    sync(path.parent)
    token = os.urandom(4)
    sql.execute(f"PRAGMA application_id = {int.from_bytes(token, signed=True)}")
    busy, _, _ = sql.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if not busy:
        write_private(token_of(path), token)


def has_foreign_log(path: Path) -> bool:
    """Whether the file is a copy, put under the log of the database that was there."""
    if not (has_log(path) and _header(path).startswith(_MAGIC)):
        return False
    if not is_in_service(path):
        return True
    token = token_of(path)
    return token.exists() and token.read_bytes() != _header(path)[_TOKEN_BYTES]


def check_log(path: Path) -> None:
    """SQLite would apply another file's log to this one, or drop the log of an emptied file."""
    if path.stat().st_size < _HEADER_BYTES if path.exists() else has_log(path):
        raise ProblemError("store.emptied", path=path, log=log_of(path).name)
    if has_foreign_log(path):
        raise ProblemError("store.foreign_log", path=path, log=log_of(path).name)


@contextmanager
def reading(path: Path, *, alone: bool = False) -> Iterator[sqlite3.Connection]:
    """With `alone`, the file is read as it lies: without its log, and without any lock."""
    # Closing a writable connection moves a log into the file. A read-only one leaves a new log.
    mode = "immutable=1" if alone else "mode=ro" if log_of(path).exists() else "mode=rw"
    uri = f"{path.absolute().as_uri()}?{mode}"
    with closing(sqlite3.connect(uri, uri=True, isolation_level=None)) as sql:
        yield sql


def is_ours(sql: sqlite3.Connection) -> bool:
    """Whether it has the columns that every schema has had."""
    columns = {row[1] for row in sql.execute("PRAGMA table_info(games)")}
    return {"for_rating", "header", "steps"} <= columns


def check_whole(sql: sqlite3.Connection) -> None:
    """Raises `sqlite3.Error` if it is damaged. It reads all of the file."""
    (verdict,) = sql.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def code_of(error: sqlite3.Error) -> str:
    return getattr(error, "sqlite_errorname", "SQLITE_CORRUPT")


def cause_of_failure(error: sqlite3.Error) -> Problem:
    known = (key for prefix, key in _PASSING_CAUSES.items() if code_of(error).startswith(prefix))
    return next(map(Problem, known), Problem.about("cause.other", reason=error))


def failure(path: Path, error: sqlite3.Error) -> ProblemError:
    """For the host. Only damage is a reason to give the file up."""
    key = "store.unusable" if code_of(error).startswith(_DAMAGE) else "store.unavailable"
    return ProblemError(key, path=path, cause=cause_of_failure(error))


@contextmanager
def naming_failures(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ProblemError("store.unavailable", path=path, cause=cause_of(error)) from None
    except sqlite3.Error as error:
        raise failure(path, error) from None


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEADER_BYTES)
