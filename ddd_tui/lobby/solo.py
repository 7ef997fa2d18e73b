"""A game for one connection, with the computer in every seat that is not at its keyboard."""

from dataclasses import replace

from ddd_tui.bus.room_view import RoomKind, RoomOptions
from ddd_tui.config.setup import human_seats, next_game
from ddd_tui.engine import Record
from ddd_tui.lobby import codes
from ddd_tui.storage.server import names
from ddd_tui.storage.server.games import StoredGame
from ddd_tui.storage.server.members import Member


def solo_game(record: Record, member: Member) -> StoredGame:
    """A single human seat takes the member's name.

    Others may watch only if the players' names are the server's own, since typed ones prove
    nothing about who is playing.
    """
    humans = human_seats(record)
    seat = min(humans) if len(humans) == 1 else None
    players = list(record.players)
    if seat is not None:
        players[seat] = players[seat]._replace(name=member.name)
    others = [p for n, p in enumerate(players[: record.seating.players]) if n != seat]
    public = seat is not None and all(names.is_computers(player.name) for player in others)
    record = replace(record, players=tuple(players))
    options = RoomOptions(private=not public, kind=RoomKind.SOLO)
    return StoredGame(codes.record_id(), record, {member.id: seat}, "", options)


def solo_rematch(last: StoredGame) -> StoredGame:
    return replace(last, id=codes.record_id(), record=next_game(last.record))
