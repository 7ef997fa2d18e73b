"""Whose challenges and chat a member does not want."""

from sqlite3 import Connection


def of(sql: Connection, member: int) -> frozenset[int]:
    rows = sql.execute("SELECT blocked FROM blocks WHERE member = ?", (member,))
    return frozenset(row[0] for row in rows)


def add(sql: Connection, member: int, other: int) -> None:
    query = "INSERT OR IGNORE INTO blocks SELECT ?, id FROM members WHERE id = ?"
    sql.execute(query, (member, other))


def remove(sql: Connection, member: int, other: int) -> None:
    sql.execute("DELETE FROM blocks WHERE member = ? AND blocked = ?", (member, other))


def hand_over(sql: Connection, giver: int, taker: int) -> None:
    """Both ways, so that linking a device is no way round a block."""
    sql.execute("UPDATE OR IGNORE blocks SET member = ? WHERE member = ?", (taker, giver))
    sql.execute("UPDATE OR IGNORE blocks SET blocked = ? WHERE blocked = ?", (taker, giver))
    remove(sql, taker, taker)
