"""A server's players: their names, ratings and settings."""

import time

from ddd_tui.bus.ledger import Person, Rating
from ddd_tui.bus.rooms import Standing
from ddd_tui.storage.database import Database

_HAS_NO_GAME = """NOT EXISTS (
    SELECT 1 FROM seats JOIN games ON games.id = game
    WHERE person = people.id AND NOT (finished AND people.guest))"""


class StoredPeople:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, person: str) -> Person | None:
        query = "SELECT name, mu, sigma, games, wins FROM people WHERE id = ?"
        rows = self._database.rows(query, person)
        return next((Person(person, name, Rating(*rating)) for name, *rating in rows), None)

    def holder(self, likeness: str) -> str | None:
        rows = self._database.rows("SELECT id FROM people WHERE likeness = ?", likeness)
        return next((person for (person,) in rows), None)

    def keep(self, person: Person, likeness: str) -> None:
        self._database.rows(
            """INSERT INTO people VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, ?) ON CONFLICT (id)
            DO UPDATE SET name = excluded.name, likeness = excluded.likeness, seen = excluded.seen
            """,
            *(person.id, person.guest, person.name, likeness, *person.rating, time.time()),
        )

    def forget(self, guest: str) -> None:
        self._database.rows(f"DELETE FROM people WHERE id = ? AND guest AND {_HAS_NO_GAME}", guest)

    def leaders(self, count: int, person: str) -> list[Standing]:
        rows = self._database.rows(
            """SELECT place, name, mu, sigma, games, wins FROM (
                SELECT *, row_number() OVER (ORDER BY mu - 3 * sigma DESC, name) AS place
                FROM people WHERE games > 0
            ) WHERE place <= ? OR id = ? ORDER BY place""",
            *(count, person),
        )
        return [
            Standing(place, name, Rating(mu, sigma).points, games, wins)
            for place, name, mu, sigma, games, wins in rows
        ]

    def settings(self, person: str) -> str | None:
        rows = self._database.rows("SELECT settings FROM people WHERE id = ?", person)
        return next((text for (text,) in rows), None)

    def keep_settings(self, person: str, text: str) -> None:
        self._database.rows("UPDATE people SET settings = ? WHERE id = ?", text, person)

    def expire(self, before: float) -> None:
        """Free the names of those who left nothing behind, and have not been seen since."""
        query = f"DELETE FROM people WHERE seen < ? AND settings IS NULL AND {_HAS_NO_GAME}"
        self._database.rows(query, before)
