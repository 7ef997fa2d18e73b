"""Brings a database to the present schema. Script `N-name.sql` turns schema N - 1 into N.

A released script is never edited: a change to the schema is a new one.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from ddd_tui.bus.problems import ProblemError
from ddd_tui.storage.server.database_file import is_ours

SCRIPTS = tuple(sorted(Path(__file__).parent.glob("*.sql")))
VERSION = len(SCRIPTS)


def schema_of(sql: sqlite3.Connection, path: Path) -> int:
    """0 for a new database. A newer one is refused, and so is another program's."""
    (found,) = sql.execute("PRAGMA user_version").fetchone()
    if found > VERSION:
        raise ProblemError("store.newer", path=path, found=found, known=VERSION)
    if sql.execute("SELECT 1 FROM sqlite_master").fetchone() and not (found and is_ours(sql)):
        raise ProblemError("store.foreign", path=path)
    return int(found)


def migrate(sql: sqlite3.Connection, path: Path) -> None:
    _run_scripts(sql, schema_of(sql, path), VERSION)


def check_tables(sql: sqlite3.Connection, schema: int) -> None:
    """Raises `sqlite3.Error` if it lacks a table that this schema has."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as new:
        _run_scripts(new, 0, schema)
        for (table,) in new.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            sql.execute(f"SELECT 1 FROM {table} LIMIT 0")


def _run_scripts(sql: sqlite3.Connection, found: int, wanted: int) -> None:
    """Each is one transaction."""
    for version, script in enumerate(SCRIPTS[found:wanted], start=found + 1):
        with sql:
            text = script.read_text(encoding="utf-8")
            sql.executescript(f"BEGIN IMMEDIATE;\n{text}\nPRAGMA user_version = {version};")
