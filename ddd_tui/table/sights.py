"""How a room looks: from inside to each visitor, and from the lobby."""

from dataclasses import replace
from typing import TYPE_CHECKING

from ddd_tui.bus.rooms import Doing, Listed, RoomView

if TYPE_CHECKING:
    from ddd_tui.table.room import Room


def view_for(room: "Room", person: str) -> RoomView:
    sitting, gathering, players = room.sitting, room.gathering, room.players
    view = RoomView(
        room.code,
        room.terms,
        company=len(players | set(room.visits)) > 1,
        watchers=_watchers(room),
        chat=tuple(room.chat),
        result=sitting.result(person) if sitting else None,
    )
    if gathering:
        place = gathering.places.get(person)
        view = replace(view, waiting=gathering.view(), deadline=room.countdown.due)
        if not room.visits[person].link:
            return replace(view, seat=place.seat if place else None, rated=gathering.rated)
    assert sitting
    entry, clock = sitting.entry, sitting.clock
    view = replace(view, seat=entry.people.get(person), rated=entry.rated)
    if sitting.finished:
        return view
    return replace(view, away=clock.away, covered=clock.covered, deadline=clock.deadline)


def listing(room: "Room") -> Listed | None:
    """Nothing for a private table, or one whose players have all gone."""
    if room.terms.private or room.players.isdisjoint(room.visits):
        return None
    watchers = len(_watchers(room))
    if gathering := room.gathering:
        config = gathering.config
        names = tuple(place.person.name for place in gathering.places.values())
        rated = room.terms.rated and not room.terms.matched
        return Listed(
            room.code, names, config.seating.players, config.length, rated, False, watchers
        )
    assert room.sitting
    entry = room.sitting.entry
    record, seats = entry.record, entry.record.seating.players
    players = sorted(record.players[:seats], key=lambda player: not player.human)
    names = tuple(player.name for player in players)
    return Listed(room.code, names, seats, record.length, entry.rated, True, watchers)


def doing(room: "Room", person: str) -> Doing:
    if person not in room.players:
        return Doing.WATCHING
    return Doing.WAITING if room.gathering else Doing.PLAYING


def _watchers(room: "Room") -> tuple[str, ...]:
    players = room.players
    return tuple(visit.person.name for who, visit in room.visits.items() if who not in players)
