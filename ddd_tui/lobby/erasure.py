"""Takes a member who is deleted out of every room, and then out of the files."""

import asyncio

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.runtime.log import log
from ddd_tui.storage.server import copies, offers
from ddd_tui.storage.server.enrolment import retire_name
from ddd_tui.storage.server.erasure import DELETED_NAME, drop_invitations, erase
from ddd_tui.storage.server.members import Member
from ddd_tui.storage.server.names import likeness


async def forget(lobby: Lobby, member: Member) -> None:
    """Their connections end. They resign their games with others, which go on where they are."""
    await lobby.database.write(retire_name, member)  # so a locked file refuses all of it, now
    lobby.sessions.deleted.add(member.id)
    try:
        left = await lobby.database.write(offers.leave_all, member.id)  # so that none begins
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
        await lobby.slow.note_changed(left)
        log("member-deleted")
    finally:
        for session in lobby.sessions.of(member.id):
            session.end(Problem("member.deleted"))


async def forget_invited(lobby: Lobby, name: str) -> str | None:
    """Withdraw the invitations to somebody who has not come, and give the name that they had."""
    found = await lobby.database.write(drop_invitations, lambda each: each == likeness(name))
    if found:
        await _clear_remains(lobby)
    return found


async def _take_from_rooms(lobby: Lobby, member: int) -> None:
    lobby.night.state.attendance.pause(member)
    lobby.challenges.call_off_for(member)
    for session in lobby.sessions.of(member):
        lobby.leave_room(session)
    await lobby.slow.open_all_of(member)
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
