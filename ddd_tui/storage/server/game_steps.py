"""Stores a game's step together with what it settles: its match, room, night and ratings."""

from collections.abc import Iterable
from dataclasses import replace
from sqlite3 import Connection

from ddd_tui.bus.room_view import RoomKind
from ddd_tui.config.setup import config_of, human_seats, match_goes_on, with_name
from ddd_tui.engine import write_record
from ddd_tui.engine.extras import match_id
from ddd_tui.engine.forfeits import Forfeit, forfeits
from ddd_tui.storage.server import games, members, nights, ratings, rooms, slow_games, vacated_seats
from ddd_tui.storage.server.games import Due, GameText, StoredGame
from ddd_tui.storage.server.members import Member


def store(sql: Connection, game: StoredGame, text: GameText) -> list[tuple[Member, Member]]:
    """Gives those whose rating changed, before and after."""
    config = config_of(game.record)
    if match := match_id(game.record):
        is_open = not text.finished or match_goes_on(game.record)
        games.save_match(sql, match, config.target, game.id, is_open=is_open)
    if game.options.kind is RoomKind.NIGHT:
        if text.decided:
            nights.count_game(sql, game)
    elif game.shared and not game.options.days:
        rooms.save(sql, rooms.StoredRoom(game.code, game.options, config, game=game.id))
    else:
        rooms.drop(sql, game.code)  # an invitation that nobody took up
    ends = games.save(sql, game, text, match) and text.finished
    return _rate(sql, game) if ends and game.rated else []


def store_slow(
    sql: Connection,
    game: StoredGame,
    text: GameText,
    playing: Iterable[int],
    following: StoredGame | None,
    now: float,
) -> list[tuple[Member, Member]]:
    """The same, with what it waits for now. The `following` game of its match begins at once."""
    changes = store(sql, game, text)
    late = forfeits(game.record, Forfeit.ABSENT)
    for member, seat in game.members.items():
        if text.finished or (seat in late and slow_games.plays_in(sql, game.id, member)):
            slow_games.note_ending(sql, game.id, member)
    slow_games.save(sql, game, playing, now)
    if text.finished:
        games.close_match_of(sql, game.id)
    if following:
        begin_slow(sql, following, now)
    return changes


def begin_slow(sql: Connection, game: StoredGame, now: float) -> None:
    """It is due at once, so that its first steps are made even if the server stops here."""
    record = game.record
    for id_, seat in game.members.items():
        if seat is not None and (member := members.find(sql, id_)):
            record = with_name(record, seat, member.name)  # it may have changed during a match
    text = GameText(write_record(record), "", finished=False, decided=False)
    game = replace(game, record=record, due=Due(None, 0, now))
    store_slow(sql, game, text, human_seats(record), None, now)


def _rate(sql: Connection, game: StoredGame) -> list[tuple[Member, Member]]:
    seated = {
        seat: member
        for member_id, seat in game.members.items()
        if seat is not None and (member := members.find(sql, member_id))
    }
    before = {seat: member.rating for seat, member in seated.items()}
    after = ratings.rated(vacated_seats.take(sql, game.id) | before, game.record)
    changes = [(m, m._replace(rating=after[seat])) for seat, m in seated.items() if seat in after]
    for old, new in changes:
        members.set_rating(sql, new.id, new.rating)
        games.note_points(sql, game.id, new.id, old.rating.points, new.rating.points)
    return changes
