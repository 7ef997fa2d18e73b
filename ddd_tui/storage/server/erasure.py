"""Deletes a member, and their name and words from whatever other people keep."""

from collections.abc import Callable, Container
from contextlib import suppress
from sqlite3 import Connection

from ddd_tui.config.setup import human_seats, with_name, without_match
from ddd_tui.engine import RuleError, read_record, write_record
from ddd_tui.storage.server import (
    bans,
    chat,
    games,
    link_codes,
    members,
    nights,
    offers,
    retired_names,
    rooms,
    vacated_seats,
)
from ddd_tui.storage.server.enrolment import retire_name
from ddd_tui.storage.server.games import GameRow
from ddd_tui.storage.server.names import likeness

DELETED_NAME = "(deleted)"
"""No member can have it, since a name has no brackets."""


def erase(sql: Connection, member_id: int, shown_as: str = DELETED_NAME) -> None:
    """`shown_as` is their name from now on, in the games and nights that others keep."""
    if not (member := members.find(sql, member_id)):
        return
    merged = members.merged_names(sql, member.id)
    rooms.drop_of_games(sql, member.id)
    offers.leave_all(sql, member.id)
    for game, seat in games.seats_of(sql, member.id).items():
        row = games.load(sql, game)
        assert row
        games.close_match_of(sql, game)
        if len(row.members) == 1 or not _rename_seats(sql, row, seat, merged, shown_as):
            games.drop(sql, game)
        elif row.live and row.row["rated"] and seat is not None:
            vacated_seats.add(sql, game, seat, member.rating)
    retire_name(sql, member)
    if shown_as == DELETED_NAME:
        _note_deletion(sql)
        own = {likeness(name) for name in (member.name, *merged)}
        drop_invitations(
            sql, lambda each: each in own or retired_names.was_of(sql, each, member.id)
        )
    bans.forget_name(sql, member.id, member.name)
    nights.rename(sql, member.id, shown_as)
    nights.rename_merged(sql, member.id, shown_as)
    chat.drop_of(sql, member.id)
    members.delete(sql, member.id)


def drop_invitations(sql: Connection, is_meant: Callable[[str], bool]) -> str | None:
    """`is_meant` is asked about each name's likeness."""
    meant = {code: name for code, name in link_codes.named(sql).items() if is_meant(likeness(name))}
    for code in meant:
        link_codes.use_up(sql, code)
        _note_deletion(sql)
    return next(iter(meant.values()), None)


def _rename_seats(
    sql: Connection, game: GameRow, seat: int | None, merged: Container[str], name: str
) -> bool:
    """Their own, and any that a member who was merged into them had. False if it is damaged."""
    with suppress(RuleError):
        header = read_record(game.row["header"])
        for number in human_seats(header):
            is_nobodys = number not in game.members.values()
            if number == seat or (is_nobodys and header.players[number].name in merged):
                header = with_name(header, number, name)
        header = without_match(header) if game.live else header
        games.set_header(sql, game.row["id"], write_record(header))
        return True
    return False


def _note_deletion(sql: Connection) -> None:
    """Deleted rows are overwritten, but not the copies that moving them between pages left."""
    sql.execute("INSERT OR IGNORE INTO needs_vacuum VALUES (1)")
