"""How a room looks: to each visitor, and from the lobby."""

from dataclasses import replace

from ddd_tui.bus.link import Role
from ddd_tui.bus.lobby_view import PlayerStatus, RoomSummary
from ddd_tui.bus.room_view import FinishedView, PlayingView, RoomStage, RoomView
from ddd_tui.bus.updates import Happened
from ddd_tui.lobby.room_state import Finished, RoomState
from ddd_tui.lobby.visitor import Visitor
from ddd_tui.storage.server.games import StoredGame


def view_for(room: RoomState, visitor: Visitor, *, afresh: bool = False) -> RoomView | None:
    """`None` for the moment in which a new game is being stored, and may not be shown yet.

    With `afresh` it is a first view, in which nothing has just happened.
    """
    member, game, waiting = visitor.member.id, room.game, room.waiting_room
    role, players = Role(), room.players
    stage: RoomStage
    if waiting and not visitor.at_game:
        stage, rated, timer = waiting.view_for(visitor.member), waiting.rated, room.countdown
    elif game and (update := game.latest):
        role, rated = game.role_of(member), game.stored.rated
        update = update.for_watcher() if role.watches else update
        update = replace(update, happened=Happened.SHOWN) if afresh else update
        if isinstance(room.stage, Finished):
            stage, timer = FinishedView(update, game.result(member), bool(waiting)), room.countdown
        else:
            stage, timer = PlayingView(update, game.clock.away, game.awaits_guest), game.clock.timer
    else:
        return None
    return RoomView(
        room.code,
        room.options,
        stage,
        role,
        rated,
        company=len(players.union(room.visitors)) > 1,
        watchers=_watchers(room, players),
        chat=room.chat_for(member) if room.lines_said else (),
        seconds_left=timer.seconds_left,
    )


def summary(room: RoomState) -> RoomSummary | None:
    """Nothing for a private table, or one whose players have all gone or only read their result."""
    waiting = room.waiting_room
    hosted = waiting and any(map(waiting.is_hosted_by, room.visitors))
    if room.options.private or (room.players.isdisjoint(room.visitors) and not hosted):
        return None
    return None if room.only_shows_result else described(room)


def described(room: RoomState) -> RoomSummary:
    watchers = len(_watchers(room, room.players))
    if waiting := room.waiting_room:
        seats, length = waiting.config.seating.players, waiting.config.length
        names = tuple(seat.member.name for seat in waiting.seats.values())
        if waiting.last and waiting.match_players:  # no seat is free, whoever is away
            return _game_summary(room.code, waiting.last, watchers)
        return RoomSummary(room.code, names, seats, length, waiting.bars_guests, False, watchers)
    assert room.game
    return _game_summary(room.code, room.game.stored, watchers)


def _game_summary(code: str, game: StoredGame, watchers: int) -> RoomSummary:
    record = game.record
    seats = record.seating.players
    names = tuple(p.name for p in sorted(record.players[:seats], key=lambda p: not p.human))
    return RoomSummary(
        code, names, seats, record.length, game.rated, True, watchers, game.options.days
    )


def status(room: RoomState, member: int) -> PlayerStatus:
    if member not in room.players:
        return PlayerStatus.WATCHING
    if isinstance(room.stage, Finished) and not room.waits(member):
        return PlayerStatus.HERE
    return PlayerStatus.WAITING if room.waiting_room else PlayerStatus.PLAYING


def _watchers(room: RoomState, players: set[int]) -> tuple[str, ...]:
    return tuple(each.member.name for id_, each in room.visitors.items() if id_ not in players)
