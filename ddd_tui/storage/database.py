"""A server's SQLite file.

It is used from the event loop. With a write-ahead log a commit is one `write` and no `fsync`, which
is quicker than handing it to a thread, and survives the process being killed.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.storage.files import cause_of

VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE people (
    id TEXT PRIMARY KEY, guest INTEGER NOT NULL, name TEXT NOT NULL, likeness TEXT NOT NULL UNIQUE,
    mu REAL NOT NULL, sigma REAL NOT NULL, games INTEGER NOT NULL, wins INTEGER NOT NULL,
    settings TEXT, seen REAL NOT NULL
);
CREATE TABLE games (
    id TEXT PRIMARY KEY, code TEXT NOT NULL, private INTEGER NOT NULL, for_rating INTEGER NOT NULL,
    matched INTEGER NOT NULL, rated INTEGER NOT NULL, header TEXT NOT NULL, steps TEXT NOT NULL,
    forfeits TEXT NOT NULL, finished INTEGER NOT NULL, changed REAL NOT NULL
);
CREATE TABLE seats (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, person TEXT NOT NULL, seat INTEGER,
    PRIMARY KEY (game, person)
);
CREATE INDEX seats_by_person ON seats (person);
CREATE TABLE bans (target TEXT PRIMARY KEY);
PRAGMA user_version = {VERSION};
COMMIT;
"""
_LOCK_SECONDS = 0.05  # everybody waits while another program holds the file, so not for long


class Database:
    def __init__(self, path: Path) -> None:
        try:
            if not path.exists():
                path.touch(mode=0o600)  # it holds the games' seeds
            self._connection = sqlite3.connect(path, timeout=_LOCK_SECONDS)
            self._prepare(path)
        except OSError as error:
            raise ProblemError("store.unusable", path=path, cause=cause_of(error)) from None
        except sqlite3.Error as error:
            cause = Problem("cause.other", {"reason": error})
            raise ProblemError("store.unusable", path=path, cause=cause) from None

    def rows(self, query: str, *values: object) -> list[Any]:
        with self.transaction() as connection:
            return connection.execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._connection:
                yield self._connection
        except sqlite3.Error as error:
            raise ProblemError("store.failed", reason=error) from None

    def close(self) -> None:
        self._connection.close()

    def _prepare(self, path: Path) -> None:
        (version,) = self._connection.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            self.close()
            raise ProblemError("store.newer", path=path, found=version, known=VERSION)
        for pragma in ("journal_mode = WAL", "synchronous = NORMAL", "foreign_keys = ON"):
            self._connection.execute(f"PRAGMA {pragma}")
        if version == 0:
            self._connection.executescript(_SCHEMA)
