"""Brings a database to the present schema. Script `N-name.sql` turns schema N - 1 into N.

A released script is never edited: a change to the schema is a new one.
"""

import sqlite3
from pathlib import Path

from ddd_tui.bus.problems import ProblemError
from ddd_tui.runtime.log import log

SCRIPTS = tuple(sorted(Path(__file__).parent.glob("*.sql")))
VERSION = len(SCRIPTS)


def migrate(sql: sqlite3.Connection, path: Path, *, keep_copy: bool = True) -> None:
    """Each script is one transaction. With `keep_copy`, the old file is first copied beside it."""
    (found,) = sql.execute("PRAGMA user_version").fetchone()
    if found > VERSION:
        raise ProblemError("store.newer", path=path, found=found, known=VERSION)
    if keep_copy and 0 < found < VERSION:
        copy = path.with_name(f"{path.name}.schema-{found}")
        copy_whole(sql, copy)
        log("migrating", schema=found, to=VERSION, copy=copy)
    for version, script in enumerate(SCRIPTS[found:], start=found + 1):
        with sql:
            text = script.read_text(encoding="utf-8")
            sql.executescript(f"BEGIN IMMEDIATE;\n{text}\nPRAGMA user_version = {version};")


def copy_whole(sql: sqlite3.Connection, target: Path) -> None:
    """One snapshot, in a file that only its owner can read. It is there whole or not at all."""
    draft = target.with_name(f".{target.name}.tmp")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    try:
        sql.execute("VACUUM INTO ?", (str(draft),))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
