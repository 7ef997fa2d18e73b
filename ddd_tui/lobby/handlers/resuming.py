"""Puts a front end's session back where it was, after the lobby has lost it."""

from contextlib import suppress

from ddd_tui.bus import requests
from ddd_tui.bus.identity import Identity
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.room_view import ClosedView, RoomOptions, RoomView
from ddd_tui.lobby.handlers.registry import handler
from ddd_tui.lobby.handlers.sessions import begin_session
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.lobby.room import Room
from ddd_tui.lobby.visitor import Visitor
from ddd_tui.storage.server import games, members
from ddd_tui.storage.server.members import Member


@handler
async def resume(lobby: Lobby, request: requests.Resume) -> None:
    if request.session in lobby.sessions.by_id:  # only its channel was lost
        return
    await _check_still_a_member(lobby, request.identity)
    await begin_session(lobby, request, request.return_code)
    session = lobby.sessions[request.session]
    if request.in_night and not lobby.night.state.attendance.session(session.member.id):
        lobby.night.come_back(session, request.session)
    if request.visit:
        session.visitor = await _visit_again(lobby, request.visit, session.member)
        session.visitor.id = request.visit.visit


async def _check_still_a_member(lobby: Lobby, identity: Identity) -> None:
    """A device is stored when it connects, so one that is unknown now has been removed since."""
    if identity.device and not await lobby.database.read(members.with_device, identity.device):
        raise ProblemError("device.removed")


async def _visit_again(lobby: Lobby, visit: requests.ResumedVisit, member: Member) -> Visitor:
    room = lobby.rooms.with_code(visit.code) or await _reopened(lobby, visit, member.id)
    if room and member.id not in room.state.visitors:
        return room.enter(member, at_game=visit.at_game)
    # They have come back through another front end; or it was a search or a challenge.
    closed = ClosedView(Problem("room.taken_over" if room else "lobby.table_lost"))
    visitor = Visitor(member, visit.code, at_game=False)
    visitor.end(RoomView(visit.code, RoomOptions(), closed))
    return visitor


async def _reopened(lobby: Lobby, visit: requests.ResumedVisit, member: int) -> Room | None:
    """For a solo game, or one that has ended: its player may not have seen the last move yet."""
    row = await lobby.database.read_in_turn(games.latest_in, visit.code, member)
    if room := lobby.rooms.with_code(visit.code):  # another player has been quicker
        return room
    with suppress(ProblemError):
        return lobby.rooms.open_playing(row.parse()) if row else None
    return None
