"""A game for one connection, with the computer in every seat that is not at its keyboard."""

from dataclasses import replace

from ddd_tui.bus.ledger import Entry, Person
from ddd_tui.bus.rooms import Terms
from ddd_tui.engine import Record
from ddd_tui.table import codes, names


def solo_entry(record: Record, person: Person) -> Entry:
    """A single human seat takes the person's nickname.

    Others may watch only if the players' names are the server's own, since typed ones prove
    nothing about who is playing.
    """
    humans = [seat for seat, player in enumerate(record.players) if player.human]
    seat = humans[0] if len(humans) == 1 else None
    players = list(record.players)
    if seat is not None:
        players[seat] = players[seat]._replace(name=person.name)
    others = [p for n, p in enumerate(players[: record.seating.players]) if n != seat]
    public = seat is not None and all(names.is_computers(player.name) for player in others)
    record = replace(record, players=tuple(players))
    return Entry(codes.record_id(), record, {person.id: seat}, "", Terms(private=not public))
