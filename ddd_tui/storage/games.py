"""A server's games. Each is a record's header and its steps, which need no replaying to store."""

import time
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from functools import cache, lru_cache

from ddd_tui.bus.ledger import GUEST, Entry, Rating
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.protocols import Saved
from ddd_tui.bus.rooms import Terms
from ddd_tui.engine import RuleError, Step, read_record, read_step, write_record
from ddd_tui.storage.database import Database

_GAMES_IN_MIND = 512
_read = cache(read_step)  # there are only a few thousand different steps
_header = lru_cache(maxsize=1024)(write_record)


class StoredGames:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._latest: dict[str, tuple[tuple[Step, ...], str]] = {}

    def keep(self, entry: Entry, ratings: Mapping[str, Rating]) -> None:
        game, record = entry.id, entry.record
        header = _header(replace(record, steps=()))
        steps = self._steps_text(game, record.steps)
        forfeits = "".join(map(str, sorted(entry.forfeits)))
        state = (header, steps, forfeits, entry.finished, time.time())
        with self._database.transaction() as sql:
            update = """UPDATE games SET header = ?, steps = ?, forfeits = ?, finished = ?,
                changed = ? WHERE id = ?"""
            if not sql.execute(update, (*state, game)).rowcount:
                row = (game, entry.code, *entry.terms, entry.rated, *state)
                sql.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
                seats = [(game, *seated) for seated in entry.people.items()]
                sql.executemany("INSERT INTO seats VALUES (?, ?, ?)", seats)
            for person, rating in ratings.items():
                update = "UPDATE people SET mu = ?, sigma = ?, games = ?, wins = ? WHERE id = ?"
                sql.execute(update, (*rating, person))

    def _steps_text(self, game: str, steps: tuple[Step, ...]) -> str:
        """A game is stored after each step, so the text of the last time is extended."""
        before, text = self._latest.pop(game, ((), ""))
        if not before or steps[: len(before)] != before:  # as after an undo
            before, text = (), ""
        text = "\n".join(filter(None, [text, *map(str, steps[len(before) :])]))
        self._latest[game] = (steps, text)
        if len(self._latest) > _GAMES_IN_MIND:
            del self._latest[next(iter(self._latest))]
        return text

    def unfinished(self, person: str) -> list[str]:
        return [game for game, _ in self.listed(person, finished=False)]

    def listed(self, person: str, *, finished: bool, most: int = -1) -> list[tuple[str, float]]:
        """Somebody's games, the latest first, each with the time of its last step."""
        query = """SELECT id, changed FROM seats JOIN games ON id = game
            WHERE person = ? AND finished = ? ORDER BY changed DESC LIMIT ?"""
        return self._database.rows(query, person, finished, most)

    def shared(self) -> list[str]:
        query = """SELECT id FROM games JOIN seats ON id = game
            WHERE NOT finished GROUP BY id HAVING count(*) > 1"""
        return [game for (game,) in self._database.rows(query)]

    def load(self, game: str) -> Entry:
        rows = self._database.rows("SELECT * FROM games WHERE id = ?", game)
        if not rows:
            raise ProblemError("lobby.game_gone")
        _, code, *terms, rated, header, steps, forfeits, finished, _ = rows[0]
        try:
            record = replace(read_record(header), steps=tuple(map(_read, steps.splitlines())))
            if record.position.finished != bool(finished):
                raise ProblemError("store.damaged", game=game)
        except RuleError:
            raise ProblemError("store.damaged", game=game) from None
        query = "SELECT person, seat FROM seats WHERE game = ? ORDER BY seat"
        return Entry(
            game,
            record,
            dict(self._database.rows(query, game)),
            code,
            Terms(*map(bool, terms)),
            bool(rated),
            frozenset(map(int, forfeits)),
            bool(finished),
        )

    def saved(self, game: str, person: str, changed: float) -> Saved:
        """A game as a player may have it: without its seed, until it is over."""
        entry = self.load(game)
        record = entry.record if entry.finished else replace(entry.record, seed=None)
        return Saved(game, record, datetime.fromtimestamp(changed), entry.people[person])

    def published(self, game: str) -> str | None:
        """The text of a finished game's record. An unfinished one's would give its seed away."""
        found = self._database.rows("SELECT 1 FROM games WHERE id = ? AND finished", game)
        return write_record(self.load(game).record) if found else None

    def drop(self, game: str) -> None:
        self._database.rows("DELETE FROM games WHERE id = ?", game)

    def expire(self, before: float) -> int:
        """Drop old games that are unfinished, or in no key holder's history. Says how many."""
        query = """DELETE FROM games WHERE changed < ? AND NOT (finished AND EXISTS (
            SELECT 1 FROM seats WHERE game = id AND person NOT LIKE ?))"""
        with self._database.transaction() as sql:
            return sql.execute(query, (before, f"{GUEST}%")).rowcount
