"""Names that were given up lately, which nobody else may take. Only hashes are kept."""

import hashlib
import time
from sqlite3 import Connection

DAYS = 30
_KEPT_FOR_ONE = 5  # or one member could hold every name, by renaming


def retire(sql: Connection, likeness: str, member: int) -> None:
    sql.execute(
        "REPLACE INTO retired_names (hash, member, expires) VALUES (?, ?, ?)",
        (_hashed(likeness), member, time.time() + DAYS * 86_400),
    )
    sql.execute(
        """DELETE FROM retired_names WHERE hash IN (
        SELECT hash FROM retired_names WHERE member = ? ORDER BY expires DESC LIMIT -1 OFFSET ?)""",
        (member, _KEPT_FOR_ONE),
    )


def keeps_from(sql: Connection, likeness: str, member: int | None) -> bool:
    """Whoever gave a name up may take it back."""
    query = "SELECT member FROM retired_names WHERE hash = ? AND expires > ?"
    row = sql.execute(query, (_hashed(likeness), time.time())).fetchone()
    return bool(row) and (member is None or row["member"] != member)


def was_of(sql: Connection, likeness: str, member: int) -> bool:
    query = "SELECT 1 FROM retired_names WHERE hash = ? AND member = ?"
    return bool(sql.execute(query, (_hashed(likeness), member)).fetchone())


def disown(sql: Connection, likeness: str) -> None:
    """Keep it from whoever gave it up, too."""
    sql.execute("UPDATE retired_names SET member = NULL WHERE hash = ?", (_hashed(likeness),))


def release(sql: Connection, likeness: str) -> None:
    sql.execute("DELETE FROM retired_names WHERE hash = ?", (_hashed(likeness),))


def drop_expired(sql: Connection) -> None:
    sql.execute("DELETE FROM retired_names WHERE expires <= ?", (time.time(),))


def _hashed(likeness: str) -> str:
    return hashlib.sha256(likeness.encode()).hexdigest()
