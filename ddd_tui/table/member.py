"""One connection's way into the hall: the `Club` and the `Lobby` of the bus."""

from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace

from ddd_tui.bus.ledger import Person
from ddd_tui.bus.link import Link
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.protocols import Saved
from ddd_tui.bus.rooms import Overview, Standing, Terms
from ddd_tui.config.game import GameConfig
from ddd_tui.engine import Record
from ddd_tui.engine.notation import quoted
from ddd_tui.runtime.log import log
from ddd_tui.runtime.rate_limit import TokenBucket
from ddd_tui.table import codes, names
from ddd_tui.table.hall import Hall
from ddd_tui.table.room import Room
from ddd_tui.table.setup import continued, new_game
from ddd_tui.table.solo import solo_entry
from ddd_tui.table.visit import RoomVisit
from ddd_tui.text import Translator
from ddd_tui.text.lineup import simple_config

LEADERS = 15
GAMES_WAITING = 20
_CHAT_BURST = 5


class Member:
    """`key` is a fingerprint, or `None` for a guest. `guesses` is spent on wrong codes."""

    def __init__(self, hall: Hall, key: str | None, login: str, guesses: TokenBucket) -> None:
        self._hall = hall
        self._house = house = hall.house
        self._guesses = guesses
        self._voice = TokenBucket(house.limits.chat_rate / 60, _CHAT_BURST)
        self.visit: RoomVisit | None = None
        self.return_code = None if key else codes.return_code()
        self.id = key or codes.guest_with(self.return_code or "")
        self._person = Person(self.id, "")
        known = house.people.find(self.id)
        self._keep(known or names.suggested(login, self._person, house.people))
        hall.arrive(self.id)

    @property
    def person(self) -> Person:
        """Read afresh, since another connection with the same key may have changed it."""
        with suppress(ProblemError):
            self._person = self._house.people.find(self.id) or self._person
        return self._person

    def close(self) -> None:
        if self.visit:
            self.visit.leave()
        if self._hall.depart(self.id) and self._person.guest:
            with suppress(ProblemError):  # then they expire with their games
                self._house.people.forget(self.id)

    # The club

    def overviews(self) -> AsyncIterator[Overview]:
        return self._hall.overviews()

    def leaders(self) -> list[Standing]:
        return self._house.people.leaders(LEADERS, self.id)

    def rename(self, name: str) -> None:
        old = self.person
        if any(self.id in room.players | set(room.visits) for room in self._hall.rooms.values()):
            raise ProblemError("name.at_table")
        self._keep(names.chosen(name, old, self._house.people))
        self._house.note_change()
        log("renamed", name=old.name, to=self._person.name)

    def host(self, config: GameConfig, terms: Terms) -> RoomVisit:
        if terms.rated and self._person.guest:
            raise ProblemError("lobby.rated_needs_key")
        self._allow_new_game()
        return self._enter(self._hall.gather(config, terms))

    def seek(self) -> RoomVisit:
        self._allow_new_game()
        terms = Terms(rated=True, matched=True)
        room = self._hall.seeker(self.id) or self._hall.gather(simple_config(Translator()), terms)
        return self._enter(room)

    def join(self, code: str) -> RoomVisit:
        if self._guesses.left < 1:
            raise ProblemError("lobby.too_many_guesses")
        if room := self._hall.rooms.get(codes.tidy(code)):
            return self._enter(room)
        if games := self._house.games.unfinished(codes.guest_with(code)):
            self._become_guest(code)
            return self.rejoin() or self._enter(self._room_for(games[0]))
        self._guesses.spend()
        raise ProblemError("lobby.no_such_code", code=quoted(code))

    def rejoin(self) -> RoomVisit | None:
        for room in self._hall.rooms_of(self.id):
            if room.sitting and room.sitting.entry.shared and not room.gathering:
                return self._enter(room)
        return None

    # The lobby

    async def open(self, config: GameConfig) -> Link:
        return self._link_to(self._solo(new_game(config)))

    async def resume(self, saved: Saved) -> Link:
        if not saved.key:
            return self._link_to(self._solo(continued(replace(saved.record, seed=None))))
        if saved.key not in self._house.games.unfinished(self.id):
            raise ProblemError("lobby.game_gone")
        return self._link_to(self._room_for(saved.key))

    def _solo(self, record: Record) -> Room:
        self._allow_new_game()
        shared = {room.sitting.entry.id for room in self._hall.rooms_of(self.id) if room.sitting}
        waiting = [game for game in self._house.games.unfinished(self.id) if game not in shared]
        for game in waiting[GAMES_WAITING - 1 :]:
            self._house.games.drop(game)
        entry = solo_entry(record, self.person)
        log("game-began", game=entry.id, people=1, rated=False)
        return self._hall.play(entry)

    def _room_for(self, game: str) -> Room:
        for room in self._hall.rooms_of(self.id):
            if room.sitting and room.sitting.entry.id == game:
                if room.sitting.entry.shared:
                    return room
                room.close(Problem("room.taken_over"))
        self._allow_table()
        return self._hall.play(self._house.games.load(game))

    def _link_to(self, room: Room) -> Link:
        link = self._enter(room).link
        assert link
        return link

    def _enter(self, room: Room) -> RoomVisit:
        person, gathering = self.person, room.gathering
        sit = bool(gathering and gathering.has_seat_for(person))
        if sit and self.id not in room.players:
            self._allow_table()
        self.visit = room.enter(person, self._voice, sit=sit)
        return self.visit

    def _allow_new_game(self) -> None:
        self._house.allow_new_game()
        self._allow_table()

    def _allow_table(self) -> None:
        if len(self._hall.rooms_of(self.id)) >= (most := self._house.limits.max_tables):
            raise ProblemError("lobby.too_many_tables", count=most)

    def _become_guest(self, code: str) -> None:
        guest = self._house.people.find(codes.guest_with(code))
        assert guest, "a guest is remembered for as long as they have a game"
        if guest.id != self.id:
            if not self._person.guest:
                raise ProblemError("lobby.not_a_guest")
            self.close()
            self.id, self.return_code = guest.id, codes.spelled(code)
            self._keep(guest)
            self._hall.arrive(guest.id)
            log("guest-returned", name=guest.name)

    def _keep(self, person: Person) -> None:
        self._house.people.keep(person, names.likeness(person.name))
        self._person = person
