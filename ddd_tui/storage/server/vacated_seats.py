"""The ratings of members who were deleted during a rated game. The others' result needs them."""

from sqlite3 import Connection

from ddd_tui.storage.server.members import Rating


def add(sql: Connection, game: str, seat: int, rating: Rating) -> None:
    query = "REPLACE INTO vacated_seats (game, seat, mu, sigma, played_out) VALUES (?, ?, ?, ?, ?)"
    sql.execute(query, (game, seat, rating.mu, rating.sigma, rating.played_out))


def take(sql: Connection, game: str) -> dict[int, Rating]:
    """By seat. They are deleted."""
    query = "SELECT seat, mu, sigma, played_out FROM vacated_seats WHERE game = ?"
    rows = sql.execute(query, (game,)).fetchall()
    sql.execute("DELETE FROM vacated_seats WHERE game = ?", (game,))
    return {seat: Rating(mu, sigma, played_out=bool(flag)) for seat, mu, sigma, flag in rows}
