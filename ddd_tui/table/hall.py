"""The lobby of a server: every room, and everybody who is here."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import replace

from ddd_tui.bus.ledger import Entry
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.rooms import Doing, Overview, Presence, Terms
from ddd_tui.config.game import GameConfig
from ddd_tui.runtime.log import log
from ddd_tui.table import codes, sights
from ddd_tui.table.gathering import Gathering
from ddd_tui.table.house import House
from ddd_tui.table.room import Room

_REFRESH_SECONDS = 0.5  # however busy the server, a lobby is redrawn no more often


class Hall:
    def __init__(self, house: House) -> None:
        self.house = house
        self.rooms: dict[str, Room] = {}
        self._connections = Counter[str]()
        self._overview = (-1, Overview())

    def reopen(self) -> None:
        """Lay the games between people that were going on when the server last stopped."""
        for game in self.house.games.shared():
            try:
                self.play(self.house.games.load(game))
            except ProblemError:
                log("game-unreadable", game=game)

    def close(self) -> None:
        for room in list(self.rooms.values()):
            room.close()

    def arrive(self, person: str) -> None:
        self._connections[person] += 1
        self.house.note_change()

    def depart(self, person: str) -> bool:
        """Whether that was the person's last connection."""
        self._connections -= Counter([person])
        self.house.note_change()
        return person not in self._connections

    def gather(self, config: GameConfig, terms: Terms) -> Room:
        room = self._room("", terms)
        room.gathering = Gathering(config, terms)
        return room

    def play(self, entry: Entry) -> Room:
        room = self._room(entry.code, entry.terms)
        room.play(replace(entry, code=room.code))
        return room

    def rooms_of(self, person: str) -> list[Room]:
        """Where somebody has a seat."""
        return [room for room in self.rooms.values() if person in room.players]

    def seeker(self, person: str) -> Room | None:
        """Where somebody else has waited longest for an opponent."""
        seeking = (r for r in self.rooms.values() if r.gathering and r.gathering.seeking)
        return next((room for room in seeking if person not in room.players), None)

    def at_rated_game(self, person: str) -> bool:
        """Whether somebody is playing or watching one, on any of their connections."""
        return any(
            room.sitting.entry.rated and (person in room.visits or person in room.players)
            for room in self.rooms.values()
            if room.sitting and not room.sitting.finished
        )

    def doings(self) -> dict[str, Doing]:
        doings = dict.fromkeys(self._connections, Doing.HERE)
        for room in self.rooms.values():
            doings |= {person: sights.doing(room, person) for person in room.visits}
        return doings

    async def overviews(self) -> AsyncIterator[Overview]:
        async for version in self.house.changes:
            if self._overview[0] != version:
                self._overview = (version, self._survey())
            yield self._overview[1]
            await asyncio.sleep(_REFRESH_SECONDS)

    def _survey(self) -> Overview:
        people = (
            Presence(person.name, person.points, doing)
            for person_id, doing in self.doings().items()
            if (person := self.house.people.find(person_id))
        )
        tables = filter(None, map(sights.listing, self.rooms.values()))
        return Overview(tuple(people), tuple(tables))

    def _room(self, code: str, terms: Terms) -> Room:
        while not code or code in self.rooms:
            code = codes.table_code()
        room = self.rooms[code] = Room(self.house, code, terms, self._forget)
        return room

    def _forget(self, room: Room) -> None:
        del self.rooms[room.code]
        self.house.note_change()
