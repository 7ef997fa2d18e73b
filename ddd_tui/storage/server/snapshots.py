"""Copies of a server's database, which can be taken whether or not the server is running."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.storage.files import unwritable
from ddd_tui.storage.server.migrations import copy_whole, migrate


def back_up(database: Path, target: Path) -> None:
    """An earlier backup of that name is replaced, but no other kind of file is."""
    with _opened(database) as sql:
        try:
            target = Path(os.path.realpath(target))
            if target.parent == database.resolve().parent and target.name.startswith(database.name):
                raise ProblemError("backup.onto_itself", path=target)
            if target.exists() and not _is_replaceable(target):
                raise ProblemError("backup.other_file", path=target)
            copy_whole(sql, target)
        except OSError as error:
            raise unwritable(target, error) from None


@contextmanager
def snapshot(database: Path) -> Iterator[sqlite3.Connection]:
    """A copy in memory, in the present schema."""
    with (
        _opened(database) as sql,
        closing(sqlite3.connect(":memory:", isolation_level=None)) as copy,
    ):
        sql.backup(copy)
        migrate(copy, database, keep_copy=False)
        copy.row_factory = sqlite3.Row
        yield copy


@contextmanager
def _opened(database: Path) -> Iterator[sqlite3.Connection]:
    if not database.exists():
        raise ProblemError("backup.no_database", path=database)
    try:
        with closing(sqlite3.connect(database, isolation_level=None)) as sql:
            yield sql
    except sqlite3.Error as error:
        cause = Problem.about("cause.other", reason=error)
        raise ProblemError("backup.failed", path=database, cause=cause) from None


def _is_replaceable(path: Path) -> bool:
    """An empty file will do, as `mktemp` makes one."""
    with path.open("rb") as file:
        return file.read(16) in (b"", b"SQLite format 3\0")
