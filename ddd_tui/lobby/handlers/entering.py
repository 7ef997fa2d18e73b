"""The ways into a room: starting, continuing, opening, finding and joining a game."""

from dataclasses import replace
from datetime import datetime

from ddd_tui.bus import requests
from ddd_tui.bus.problems import Problem, ProblemError, ProblemKind
from ddd_tui.bus.requests import RoomTicket
from ddd_tui.bus.room_view import CLOCKS, RoomKind
from ddd_tui.config.setup import continued, new_game
from ddd_tui.engine import Player, Record
from ddd_tui.engine.extras import dated
from ddd_tui.engine.notation import quoted
from ddd_tui.lobby import codes
from ddd_tui.lobby.handlers.registry import handler
from ddd_tui.lobby.handlers.sessions import forget_if_guest
from ddd_tui.lobby.handlers.slow import find_slow
from ddd_tui.lobby.kinds import Opener, SearchWait, TableWait
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.lobby.room import Room
from ddd_tui.lobby.room_state import Playing
from ddd_tui.lobby.room_views import summary
from ddd_tui.lobby.sessions import LobbySession
from ddd_tui.lobby.slow import check_in_time
from ddd_tui.lobby.solo import solo_game, solo_rematch
from ddd_tui.lobby.waiting_room import wait_after
from ddd_tui.runtime.addresses import network_of
from ddd_tui.runtime.log import log
from ddd_tui.storage.server import games, members, rooms
from ddd_tui.storage.server.games import StoredGame
from ddd_tui.storage.server.members import Member
from ddd_tui.text import Translator
from ddd_tui.text.lineup import named

SOLO_GAMES_KEPT = 20
_CLIENTS_EXTRAS = ("helped", "dice")  # a match or a forfeit is only ever the lobby's to write


@handler
async def start_game(lobby: Lobby, request: requests.StartGame) -> RoomTicket:
    return _start_solo(lobby, lobby.sessions[request.session], new_game(request.config))


@handler
async def start_from(lobby: Lobby, request: requests.StartFrom) -> RoomTicket:
    extras = tuple(pair for pair in request.record.extras if pair[0].lower() in _CLIENTS_EXTRAS)
    # The players' names could be other members', whose deletion would not find them here.
    count, unnamed = (
        request.record.seating.players,
        [Player(p.kind) for p in request.record.players],
    )
    players = (*named(Translator(), unnamed[:count]), *unnamed[count:])
    record = replace(request.record, seed=None, extras=extras, players=players, comments=())
    record = dated(continued(record), datetime.now())
    return _start_solo(lobby, lobby.sessions[request.session], record)


@handler
async def resume_game(lobby: Lobby, request: requests.ResumeGame) -> RoomTicket:
    return await _resume(lobby, lobby.sessions[request.session], request.key)


@handler
async def open_table(lobby: Lobby, request: requests.OpenTable) -> RoomTicket:
    session = lobby.sessions[request.session]
    member, options = session.member, replace(request.options, kind=RoomKind.TABLE, night=None)
    if options.turn_seconds not in (None, *CLOCKS) or options.days:
        raise ProblemError("refused.not_here")
    if options.rated and member.guest:
        raise ProblemError("lobby.rated_needs_key")
    check_new_game(lobby, member)
    opener = Opener(member.id, network_of(session.identity.address))
    lobby.rooms.make_way_for(opener)
    waiting = TableWait(request.config, options, opener)
    room = lobby.rooms.open_waiting(waiting)
    ticket = enter_room(lobby, session, room)
    stored = rooms.StoredRoom(room.state.code, options, waiting.config, member.id)
    try:
        await lobby.database.write(rooms.save, stored)
    except ProblemError:  # a code that a restart would forget is not given out
        room.close()
        raise
    return ticket


@handler
async def find_opponent(lobby: Lobby, request: requests.FindOpponent) -> RoomTicket:
    session = lobby.sessions[request.session]
    check_new_game(lobby, session.member)
    member = session.member
    others = {room: w for room, w in lobby.rooms.waiting().items() if member.id not in w.seats}
    for room, waiting in others.items():
        if isinstance(waiting, SearchWait) and waiting.free:
            return enter_room(lobby, session, room)
    for room, waiting in sorted(others.items(), key=lambda each: not each[1].seats):
        is_open = waiting.has_seat_for(member) and summary(room.state)
        if isinstance(waiting, TableWait) and waiting.fits_a_search and is_open:
            waiting.found_by = member.id if waiting.seats else None
            return enter_room(lobby, session, room)
    return enter_room(lobby, session, lobby.rooms.open_waiting(SearchWait()))


@handler
async def join_room(lobby: Lobby, request: requests.JoinRoom) -> RoomTicket:
    session, code = lobby.sessions[request.session], request.code
    if codes.is_slow(code):
        return await _join_slow(lobby, session, code)
    room = lobby.rooms.with_code(codes.tidy(code))
    if codes.is_guessable(code) and not (room and _is_no_secret(lobby, room, session.member)):
        lobby.limit_guessing(session, is_right=bool(room))
    if room:
        return enter_room(lobby, session, room)
    guest = await lobby.database.read(members.with_device, codes.guest_device(code))
    ids = await lobby.database.read(games.to_continue, guest.id) if guest else []
    if not (guest and (ids or guest.id in lobby.night.state.by_member)):
        raise ProblemError("lobby.no_such_code", code=quoted(code))
    await _become_guest(lobby, session, guest, code)
    if room := _room_that_waits(lobby, guest, only_games=True):
        return enter_room(lobby, session, room)
    if not ids:  # they are that guest again all the same, and can go on with the night
        back = Problem("night.guest_is_back", {"name": guest.name}, ProblemKind.BACK_IN_NIGHT)
        raise ProblemError.of(back)
    return await _resume(lobby, session, ids[0])


@handler
async def rejoin(lobby: Lobby, request: requests.Rejoin) -> RoomTicket | None:
    session = lobby.sessions[request.session]
    room = _room_that_waits(lobby, session.member, only_games=request.only_games)
    if room and session.identity.in_browser and session.member.id in room.state.visitors:
        return None  # a second tab takes no seat from the first
    return enter_room(lobby, session, room) if room else None


@handler
async def return_to_room(lobby: Lobby, request: requests.ReturnToRoom) -> RoomTicket | None:
    session = lobby.sessions[request.session]
    member, code, podium = session.member.id, request.code, request.podium
    if podium and (shown := await lobby.database.read_in_turn(games.load, podium)):
        code = shown.row["code"]
    row = await lobby.database.read_in_turn(games.latest_in, code, member)
    is_past = podium not in ("", row and row.row["id"])
    if (room := lobby.rooms.with_code(code)) and room in lobby.rooms.known_to(member):
        if is_past and member in room.state.visitors:  # another tab has gone on there
            return None
        return enter_room(lobby, session, room, at_game=bool(podium))
    if not row or is_past:
        return None
    if not (game := row.parse()).record.position.finished:
        return await _resume(lobby, session, game.id)
    if room:  # the code is another table's by now
        return None
    try:
        if not game.options.days:
            check_new_game(lobby, session.member)
    except ProblemError:  # the podium can be shown without its table
        return None
    return enter_room(lobby, session, lobby.rooms.open_playing(game))


async def _join_slow(lobby: Lobby, session: LobbySession, code: str) -> RoomTicket:
    found = await find_slow(lobby, session, code)
    if not isinstance(found, StoredGame):
        offered = Problem("slow.only_offered", {"code": found.code}, ProblemKind.ONLY_OFFERED)
        raise ProblemError.of(offered)
    check_in_time(found, session.member.id, lobby.context.clock.now())
    return enter_room(lobby, session, lobby.slow.room_of(found))


def _is_no_secret(lobby: Lobby, room: Room, member: Member) -> bool:
    """Whether this member knows its code without guessing."""
    return not room.state.options.private or room in lobby.rooms.known_to(member.id)


def _start_solo(lobby: Lobby, session: LobbySession, record: Record) -> RoomTicket:
    member = session.member
    check_new_game(lobby, member)
    in_use = {room.state.game_id for room in lobby.rooms.seating(member.id)}
    tidying = lobby.database.write(games.keep_latest_solo, member.id, SOLO_GAMES_KEPT - 1, in_use)
    lobby.context.in_background(tidying)
    return enter_room(lobby, session, _open_new_solo(lobby, solo_game(record, member)))


def _open_new_solo(lobby: Lobby, game: StoredGame) -> Room:
    log("game-began", game=game.id, people=1, rated=False)
    return lobby.rooms.open_playing(game)


async def _resume(lobby: Lobby, session: LobbySession, game_id: str) -> RoomTicket:
    row = await lobby.database.read_in_turn(games.load_to_continue, game_id)
    if not (row and session.member.id in row.members):
        raise ProblemError("lobby.game_gone")
    game = row.parse()
    if game.options.days:
        return await _join_slow(lobby, session, game.code)
    room = lobby.rooms.with_game(game) or _reopen(lobby, game, session.member)
    return enter_room(lobby, session, room)


def _reopen(lobby: Lobby, game: StoredGame, member: Member) -> Room:
    """A room for an unfinished game, or for the next game of a finished one's match."""
    if not game.record.position.finished:
        _check_tables(lobby, member)
        return lobby.rooms.open_playing(game)
    check_new_game(lobby, member)
    if game.shared:
        return lobby.rooms.open_waiting(wait_after(game), game.code)
    return _open_new_solo(lobby, solo_rematch(game))


def _room_that_waits(lobby: Lobby, member: Member, *, only_games: bool) -> Room | None:
    for room in lobby.rooms.seating(member.id):
        if isinstance(stage := room.state.stage, Playing) and stage.game.waits_for(member.id):
            return room
    if only_games or _seats_in_use(lobby, member) >= lobby.context.limits.max_tables:
        return None
    expecting = (
        each for each in lobby.rooms.known_to(member.id) if member.id in each.state.expected
    )
    return min(
        expecting, key=lambda room: room.state.game_id is None, default=None
    )  # a match first


def enter_room(
    lobby: Lobby, session: LobbySession, room: Room, *, at_game: bool = False
) -> RoomTicket:
    member, waiting, earlier = session.member, room.state.waiting_room, session.visitor
    if waiting and waiting.has_seat_for(member) and member.id not in room.state.visitors:
        _check_tables(lobby, member)
    if (game := room.state.game) and game.is_played_for(member.id):
        session.announce(Problem("table.bot_played"))
    session.visitor = room.enter(member, at_game=at_game)
    if earlier and (left := lobby.rooms.visited_by(earlier)):
        left.leave(earlier)
    return RoomTicket(session.visitor.id, session.view, room.state.code)


async def _become_guest(lobby: Lobby, session: LobbySession, guest: Member, code: str) -> None:
    before = session.member
    if before.id == guest.id:
        return
    if not before.guest:
        raise ProblemError("lobby.not_a_guest")
    lobby.leave_room(session)
    session.return_code = codes.spelled(code)
    lobby.sessions.reassign(session, guest)
    log("guest-returned", name=guest.name)
    await forget_if_guest(lobby, before)


def check_new_game(lobby: Lobby, member: Member) -> None:
    lobby.context.check_not_draining()
    _check_tables(lobby, member)


def _check_tables(lobby: Lobby, member: Member) -> None:
    if _seats_in_use(lobby, member) >= (most := lobby.context.limits.max_tables):
        raise ProblemError("lobby.too_many_tables", count=most)


def _seats_in_use(lobby: Lobby, member: Member) -> int:
    """Not those that are only kept for them in a waiting room."""
    states = (room.state for room in lobby.rooms.seating(member.id))
    return sum(member.id in each.visitors or not each.waiting_room for each in states)
