"""Each member's settings, as the document that is `settings.json` at home."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from sqlite3 import Connection

from ddd_tui.bus.problems import ProblemError
from ddd_tui.config.settings import Settings
from ddd_tui.storage.settings import changed_settings, read_settings


def load(sql: Connection, member: int) -> Settings:
    with _naming_settings():
        return read_settings(_text(sql, member))


def change(sql: Connection, member: int, settings: Settings, changed: Collection[str]) -> None:
    with _naming_settings():
        text = changed_settings(_text(sql, member), settings, changed)
    sql.execute("UPDATE members SET settings = ? WHERE id = ?", (text, member))


@contextmanager
def _naming_settings() -> Iterator[None]:
    try:
        yield
    except ProblemError as error:
        raise ProblemError("store.bad_settings", cause=error.problem) from None


def hand_over(sql: Connection, giver: int, taker: int) -> None:
    """Unless the taker has some."""
    query = "UPDATE members SET settings = ? WHERE id = ? AND settings IS NULL"
    sql.execute(query, (_text(sql, giver), taker))


def _text(sql: Connection, member: int) -> str | None:
    row = sql.execute("SELECT settings FROM members WHERE id = ?", (member,)).fetchone()
    return row["settings"] if row else None
