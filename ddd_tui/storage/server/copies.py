"""Copies of a database, and the end of those that an upgrade or a restore keeps beside it."""

import re
import sqlite3
import time
from pathlib import Path

from ddd_tui.storage.server.database_file import check_whole, reading
from ddd_tui.storage.server.folder import drafting, sync

KEPT_DAYS = 14
# Also the draft of one, which is left if the process is killed.
_AUTOMATIC = r"{0}\.(schema-\d+|before-restore-[\d-]+)(-wal|-shm)?|\.{0}\..*\.tmp(-journal)?"


def copy_whole(sql: sqlite3.Connection, target: Path) -> None:
    """One snapshot, in a file that only its owner can read. A damaged one replaces nothing."""
    with drafting(target) as draft:
        write_copy(sql, draft)


def write_copy(sql: sqlite3.Connection, empty_file: Path) -> None:
    sql.execute("VACUUM INTO ?", (str(empty_file),))
    with reading(empty_file, alone=True) as copy:
        check_whole(copy)


def name_before_upgrade(database: Path, schema: int) -> Path:
    return database.with_name(f"{database.name}.schema-{schema}")


def name_before_restore(database: Path) -> Path:
    """One that is not taken, so that a second restore does not cost the first one's copy."""
    stem = f"{database.name}.before-restore-{time.strftime('%Y-%m-%d')}"
    number = 1
    while (path := database.with_name(f"{stem}-{number}")).exists():
        number += 1
    return path


def drop_automatic(database: Path, older_than_days: float | None = None) -> None:
    """All of them, or only the old ones. Raises `OSError`."""
    pattern = re.compile(_AUTOMATIC.format(re.escape(database.name)))
    found = [path for path in database.parent.iterdir() if pattern.fullmatch(path.name)]
    if older_than_days is not None:
        found = [path for path in found if _age_in_days(path) > older_than_days]
    for path in found:
        path.unlink(missing_ok=True)
    if found:
        sync(database.parent)


def _age_in_days(path: Path) -> float:
    return (time.time() - path.stat().st_mtime) / 86_400
