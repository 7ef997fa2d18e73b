"""Each member's progress, and who has solved how many of a day's puzzles."""

import time
from contextlib import suppress
from datetime import date
from sqlite3 import Connection

from ai.accuracy import Stakes
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.progress import Progress, PuzzleScore
from ddd_tui.storage.progress import read_progress, write_progress
from ddd_tui.storage.server import games
from ddd_tui.training.figures import RECENT_GAMES, without_games

MOST_SCORES = 50


def load(sql: Connection, member: int) -> Progress:
    row = sql.execute("SELECT document FROM progress WHERE member = ?", (member,)).fetchone()
    try:
        return read_progress(row["document"] if row else None)
    except ProblemError as error:
        raise ProblemError("store.bad_progress", cause=error.problem) from None


def accuracy(sql: Connection, member: int) -> float | None:
    """In their latest duels. SQLite picks those out, since a list needs this of many members."""
    rows = sql.execute(
        """SELECT json_extract(value, '$.given_away'), json_extract(value, '$.at_stake')
        FROM progress, json_each(iif(json_valid(document), document, '{}'), '$.grades')
        WHERE member = ? AND type = 'object' AND json_extract(value, '$.players') = 2 LIMIT ?""",
        (member, RECENT_GAMES),
    )
    with suppress(TypeError):  # its owner is told of damaged progress
        return Stakes.total(Stakes(*row) for row in rows).accuracy
    return None


def add(sql: Connection, member: int, news: Progress) -> Progress:
    progress = load(sql, member).merged(news)
    _save(sql, member, progress)
    if news.days:
        # A day that was answered while the clock was ahead would hide every real one.
        today = max(date.today(), *(each.day for each in news.days))
        latest = [each for each in progress.days if each.day <= today][-1]
        score = (latest.day.isoformat(), latest.solved, len(latest.answers), time.time())
        sql.execute("REPLACE INTO puzzle_scores VALUES (?, ?, ?, ?, ?)", (member, *score))
    return progress


def drop_game(sql: Connection, game: str, member: int) -> None:
    """Take a game out of a member's history, and its grade with it."""
    games.delete_for(sql, game, member)
    progress = load(sql, member)
    if any(grade.game == game for grade in progress.grades):
        _save(sql, member, without_games(progress, {game}))


def scores(sql: Connection, day: date) -> tuple[PuzzleScore, ...]:
    rows = sql.execute(
        """SELECT name, solved, answered FROM puzzle_scores JOIN members ON members.id = member
        WHERE day = ? ORDER BY solved DESC, changed LIMIT ?""",
        (day.isoformat(), MOST_SCORES),
    )
    return tuple(PuzzleScore(*row) for row in rows)


def _save(sql: Connection, member: int, progress: Progress) -> None:
    sql.execute("REPLACE INTO progress VALUES (?, ?)", (member, write_progress(progress)))
