"""Puts a front end's session back where it was, after the lobby has lost it."""

from contextlib import suppress

from ddd_tui.bus import requests
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.room_view import ClosedView, RoomOptions, RoomView
from ddd_tui.lobby.handlers.registry import handler
from ddd_tui.lobby.handlers.sessions import begin_session
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.lobby.room import Room
from ddd_tui.lobby.visitor import Visitor
from ddd_tui.storage.server import games


@handler
async def resume(lobby: Lobby, request: requests.Resume) -> None:
    await begin_session(lobby, request, request.return_code)
    session = lobby.sessions[request.session]
    if request.in_night:
        lobby.night.come_back(session, request.session)
    if not (visit := request.visit):
        return
    if room := lobby.rooms.with_code(visit.code) or await _reopened(
        lobby, visit, session.member.id
    ):
        session.visitor = room.enter(session.member, at_game=visit.at_game)
    else:  # a search or a challenge, which is not stored
        session.visitor = Visitor(session.member, visit.code, at_game=False)
        closed = ClosedView(Problem("lobby.table_lost"))
        session.visitor.end(RoomView(visit.code, RoomOptions(), closed))
    session.visitor.id = visit.visit


async def _reopened(lobby: Lobby, visit: requests.ResumedVisit, member: int) -> Room | None:
    """For a solo game, or one that has ended: its player may not have seen the last move yet."""
    row = await lobby.database.read(games.latest_in, visit.code, member)
    if room := lobby.rooms.with_code(visit.code):  # another player has been quicker
        return room
    with suppress(ProblemError):
        return lobby.rooms.open_playing(row.parse()) if row else None
    return None
