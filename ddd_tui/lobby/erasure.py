"""Deletes a member, and their name from the games that other people keep."""

from contextlib import suppress
from dataclasses import replace
from sqlite3 import Connection

from ddd_tui.bus.problems import Problem
from ddd_tui.engine import RuleError, read_record, write_record
from ddd_tui.lobby.enrolment import retire_name
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.runtime.log import log
from ddd_tui.storage.server import bans, chat, games, members, nights, rooms
from ddd_tui.storage.server.games import GameRow
from ddd_tui.storage.server.members import Member

DELETED_NAME = "(deleted)"
"""No member can have it, since a name has no brackets."""


async def forget(lobby: Lobby, member: Member) -> None:
    """Their connections end. A game that others still play goes on in a new room, without them."""
    if member.stored:
        await lobby.database.write(retire_name, member)  # so a locked file refuses all of it, now
    for session in lobby.sessions.of(member.id):
        session.end(Problem("member.deleted"))
        lobby.leave_room(session)
        lobby.newcomers.forget(session.identity.device or "")
    if not member.stored:
        return
    for room in lobby.rooms.seating(member.id):
        room.free_held_seat(member.id)
    # A room holds its last game's record, and would store the name again.
    for room in lobby.rooms:
        if room.state.last_game and member.id in room.state.last_game.members:
            room.close(Problem("room.player_deleted"))
    try:
        await lobby.context.backlog.store()
        await lobby.database.write(erase, member.id)
    finally:
        await lobby.rooms.restore_games()
    lobby.night.note_change()
    await lobby.club.load()
    log("member-deleted")
    lobby.context.in_background(lobby.database.empty_log())


def erase(sql: Connection, member_id: int, shown_as: str = DELETED_NAME) -> None:
    """`shown_as` is their name from now on, in the games and nights that others keep."""
    if not (member := members.find(sql, member_id)):
        return
    for game, seat in games.seats_of(sql, member.id).items():
        row = games.load(sql, game)
        assert row
        rooms.drop_of_game(sql, game)
        games.close_match_of(sql, game)
        if len(row.members) == 1 or not _rename_seat(sql, row, seat, shown_as):
            games.drop(sql, game)
    retire_name(sql, member)
    bans.forget_name(sql, member.name)
    nights.rename(sql, member.id, shown_as)
    chat.drop_of(sql, member.id)
    members.delete(sql, member.id)


def _rename_seat(sql: Connection, game: GameRow, seat: int | None, name: str) -> bool:
    """False if the record is too damaged for that."""
    with suppress(RuleError):
        header = read_record(game.row["header"])
        players = [
            player._replace(name=name) if number == seat else player
            for number, player in enumerate(header.players)
        ]
        if game.live:  # a match cannot go on without one of its players
            header = header.with_extra("match", None).with_extra("match-id", None)
        games.set_header(sql, game.row["id"], write_record(replace(header, players=tuple(players))))
        return True
    return False
