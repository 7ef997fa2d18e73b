"""The leaderboard: of everybody who has a rating, or of those who have played lately."""

import time
from sqlite3 import Connection, Row

from ddd_tui.bus.lobby_view import LEADERBOARD_PAGE, RECENT_DAYS, LeaderboardPage, LeaderboardRow
from ddd_tui.storage.server import members, progress

_SCORE = "mu - 3 * sigma"  # as in the index
_EVERYBODY = "SELECT *, games AS played, NULL AS change FROM members WHERE games > 0"
_RECENT = """SELECT members.*, min(count(*), members.games) AS played,
        sum(points_after - points_before) AS change
    FROM games CROSS JOIN seats ON game = games.id JOIN members ON members.id = member
    WHERE rated AND finished AND changed > :since AND points_after NOT NULL AND members.games > 0
    GROUP BY member"""


def page(sql: Connection, skip: int, member: int, *, recent: bool) -> LeaderboardPage:
    """The one that follows the `skip` best, as this member sees it."""

    def select(query: str, **values: object) -> list[Row]:
        since = time.time() - RECENT_DAYS * 86_400
        listed = f"WITH listed AS ({_RECENT if recent else _EVERYBODY})"
        return sql.execute(f"{listed} {query}", values | {"since": since}).fetchall()

    ((total,),) = select("SELECT count(*) FROM listed")
    skip = max(min(skip, total), 0)
    in_order = f"SELECT * FROM listed ORDER BY {_SCORE} DESC, name LIMIT :most OFFSET :skip"
    found = select(in_order, most=LEADERBOARD_PAGE, skip=skip)
    rows = tuple(_ranked(sql, rank, row) for rank, row in enumerate(found, start=skip + 1))
    for own in select("SELECT * FROM listed WHERE id = :id", id=member):
        ((ahead,),) = select(
            f"""SELECT count(*) FROM listed
            WHERE {_SCORE} >= :score AND ({_SCORE} > :score OR name < :name)""",
            score=own["mu"] - 3 * own["sigma"],
            name=own["name"],
        )
        return LeaderboardPage(rows, skip, total, _ranked(sql, ahead + 1, own), recent)
    return LeaderboardPage(rows, skip, total, None, recent)


def _ranked(sql: Connection, rank: int, row: Row) -> LeaderboardRow:
    member = members.member_in(row)
    figures = member.rating.points, row["played"], member.rating.wins, member.provisional
    return LeaderboardRow(
        rank, member.name, *figures, progress.accuracy(sql, member.id), row["change"]
    )
