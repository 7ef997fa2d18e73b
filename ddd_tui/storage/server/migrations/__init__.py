"""Brings a database to the present schema. Script `N-name.sql` turns schema N - 1 into N.

A released script is never edited: a change to the schema is a new one.
"""

import sqlite3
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
    """Each script is one transaction."""
    found = schema_of(sql, path)
    for version, script in enumerate(SCRIPTS[found:], start=found + 1):
        with sql:
            text = script.read_text(encoding="utf-8")
            sql.executescript(f"BEGIN IMMEDIATE;\n{text}\nPRAGMA user_version = {version};")
