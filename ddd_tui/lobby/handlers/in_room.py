"""What a visitor can do in a room. Once their visit has ended, these do nothing."""

from typing import NamedTuple

from ddd_tui.bus import requests
from ddd_tui.bus.problems import LATE, ProblemError
from ddd_tui.bus.room_view import RoomView
from ddd_tui.lobby.chat_limits import chat_line
from ddd_tui.lobby.handlers.registry import handler
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.lobby.room import Room
from ddd_tui.lobby.room_views import view_for
from ddd_tui.lobby.slow import check_in_time
from ddd_tui.lobby.visitor import Visitor
from ddd_tui.runtime.streams import Stream


class _InRoom(NamedTuple):
    room: Room
    visitor: Visitor


@handler
async def follow_room(lobby: Lobby, topic: requests.RoomTopic) -> Stream[RoomView]:
    visitor = lobby.sessions[topic.session].visitor
    if not visitor or visitor.id != topic.visit:
        raise ProblemError("room.taken_over")
    room = lobby.rooms.visited_by(visitor)
    return visitor.subscribe(view_for(room.state, visitor, afresh=True) if room else None)


@handler
async def send_command(lobby: Lobby, request: requests.SendCommand) -> None:
    if visit := _visit(lobby, request):
        if not (visit.visitor.at_game and visit.room.state.game):
            raise ProblemError.of(LATE)
        game, member = visit.room.state.game, visit.visitor.member.id
        if refusal := await game.submit(member, request.command):
            check_in_time(game.stored, member)
            raise ProblemError.of(refusal)


@handler
async def say(lobby: Lobby, request: requests.Say) -> None:
    if (visit := _visit(lobby, request)) and (text := chat_line(request.text)):
        if not lobby.chat_limits.spend(lobby.sessions[request.session]):
            raise ProblemError("chat.too_fast")
        await visit.room.say(visit.visitor, text)


@handler
async def add_word(lobby: Lobby, request: requests.AddWord) -> None:
    if visit := _visit(lobby, request):
        visit.room.add_word(visit.visitor, request.word)


@handler
async def ready(lobby: Lobby, request: requests.Ready) -> None:
    if visit := _visit(lobby, request):
        visit.room.ready(visit.visitor)


@handler
async def rematch(lobby: Lobby, request: requests.Rematch) -> None:
    if visit := _visit(lobby, request):
        visit.room.rematch(visit.visitor)


@handler
async def leave_room(lobby: Lobby, request: requests.LeaveRoom) -> None:
    if visit := _visit(lobby, request):
        visit.room.leave(visit.visitor)


@handler
async def check_coach(lobby: Lobby, request: requests.CheckCoach) -> None:
    member = await lobby.member_asking(request)
    for state in (room.state for room in lobby.rooms.known_to(member)):
        is_at_it = member in state.visitors or member in state.players
        if state.competitive and state.rules.is_live and is_at_it:
            raise ProblemError("lobby.no_coach")


def _visit(lobby: Lobby, request: requests.RoomRequest) -> _InRoom | None:
    """The room and the visitor that a request names, or `None` if that visit has ended."""
    visitor = lobby.sessions[request.session].visitor
    room = lobby.rooms.visited_by(visitor)
    return _InRoom(room, visitor) if room and visitor and visitor.id == request.visit else None
