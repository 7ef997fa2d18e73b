"""Deletes a member, and their name and words from whatever other people keep or see."""

import asyncio
from collections.abc import Callable, Container
from contextlib import suppress
from sqlite3 import Connection

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.engine import RuleError, read_record, write_record
from ddd_tui.lobby.enrolment import retire_name
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.lobby.names import likeness
from ddd_tui.runtime.log import log
from ddd_tui.storage.server import (
    bans,
    chat,
    copies,
    games,
    link_codes,
    members,
    nights,
    retired_names,
    rooms,
    vacated_seats,
)
from ddd_tui.storage.server.database import note_deletion
from ddd_tui.storage.server.games import GameRow
from ddd_tui.storage.server.members import Member
from ddd_tui.table.setup import human_seats, with_name, without_match

DELETED_NAME = "(deleted)"
"""No member can have it, since a name has no brackets."""


async def forget(lobby: Lobby, member: Member) -> None:
    """Their connections end. They resign their games with others, which go on where they are."""
    await lobby.database.write(retire_name, member)  # so a locked file refuses all of it, now
    lobby.sessions.deleted.add(member.id)
    try:
        await _take_from_rooms(lobby, member.id)  # first, or a table would store the name again
        await lobby.database.write(erase, member.id)
    except ProblemError:
        lobby.sessions.deleted.discard(member.id)
        raise
    try:
        await _clear_remains(lobby)
        await lobby.bans.load()
        await lobby.night.reload()
        await lobby.club.load()
        log("member-deleted")
    finally:
        for session in lobby.sessions.of(member.id):
            session.end(Problem("member.deleted"))


async def forget_invited(lobby: Lobby, name: str) -> str | None:
    """Withdraw the invitations to somebody who has not come, and give the name that they had."""
    found = await lobby.database.write(_drop_invitations, lambda each: each == likeness(name))
    if found:
        await _clear_remains(lobby)
    return found


def erase(sql: Connection, member_id: int, shown_as: str = DELETED_NAME) -> None:
    """`shown_as` is their name from now on, in the games and nights that others keep."""
    if not (member := members.find(sql, member_id)):
        return
    merged = members.merged_names(sql, member.id)
    rooms.drop_of_games(sql, member.id)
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
        note_deletion(sql)
        own = {likeness(name) for name in (member.name, *merged)}
        _drop_invitations(
            sql, lambda each: each in own or retired_names.was_of(sql, each, member.id)
        )
    bans.forget_name(sql, member.id, member.name)
    nights.rename(sql, member.id, shown_as)
    nights.rename_merged(sql, member.id, shown_as)
    chat.drop_of(sql, member.id)
    members.delete(sql, member.id)


async def _take_from_rooms(lobby: Lobby, member: int) -> None:
    lobby.night.state.attendance.pause(member)
    lobby.challenges.call_off_for(member)
    for session in lobby.sessions.of(member):
        lobby.leave_room(session)
    await asyncio.gather(
        *(room.forget(member, DELETED_NAME) for room in lobby.rooms.ever_of(member))
    )


async def _clear_remains(lobby: Lobby) -> None:
    """What was deleted may still be in the database's files, and is in the automatic copies."""
    await lobby.database.purge()
    try:
        await asyncio.to_thread(copies.drop_automatic, lobby.database.path)
    except OSError as error:
        log("copy-not-deleted", reason=error)


def _drop_invitations(sql: Connection, is_meant: Callable[[str], bool]) -> str | None:
    """`is_meant` is asked about each name's likeness."""
    meant = {code: name for code, name in link_codes.named(sql).items() if is_meant(likeness(name))}
    for code in meant:
        link_codes.use_up(sql, code)
        note_deletion(sql)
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
