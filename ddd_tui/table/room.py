"""A table on a server and the people round it, from its opening through every rematch."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress

from ddd_tui.bus.ledger import Entry, Person
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.rooms import Remark, Terms
from ddd_tui.runtime.log import log
from ddd_tui.runtime.rate_limit import TokenBucket
from ddd_tui.runtime.timers import OneShotTimer
from ddd_tui.table.gathering import Gathering
from ddd_tui.table.house import House
from ddd_tui.table.sights import view_for
from ddd_tui.table.sitting import Sitting
from ddd_tui.table.visit import RoomVisit

_REMARKS_KEPT = 20


class Room:
    """People gather, or a game is played. A finished game stands until the next one begins."""

    def __init__(
        self, house: House, code: str, terms: Terms, closed: Callable[["Room"], None]
    ) -> None:
        self.code = code
        self.terms = terms
        self.gathering: Gathering | None = None
        self.sitting: Sitting | None = None
        self.visits: dict[str, RoomVisit] = {}
        self.chat: deque[Remark] = deque(maxlen=_REMARKS_KEPT)
        self.countdown = OneShotTimer()
        self._house = house
        self._closed = closed
        self._solo = False
        self._expiry = OneShotTimer()

    @property
    def players(self) -> set[str]:
        """Whoever has a seat, here or away."""
        if self.gathering:
            return set(self.gathering.places)
        return set(self.sitting.entry.people) if self.sitting else set()

    def play(self, entry: Entry) -> None:
        """Lay a game that needs no gathering: one for a single person, or one that was stored."""
        self._solo = not entry.shared
        self._lay(entry)
        if entry.shared:
            self._expiry.set(self._house.limits.abandon_seconds, self._expire)

    def enter(self, person: Person, voice: TokenBucket, *, sit: bool) -> RoomVisit:
        """A newer visit takes the place of an older, whose connection may have died unnoticed."""
        if older := self.visits.get(person.id):
            older.end(Problem("room.taken_over"))
        visit = self.visits[person.id] = RoomVisit(self, person, voice)
        if self.gathering and sit:
            self._seat(self.gathering, person)
        elif self.sitting and not self.gathering:
            visit.sit(self.sitting)
        if person.id in self.players:
            self._expiry.cancel()
        self.settle()
        return visit

    def part_with(self, person: str) -> None:
        if self.gathering:
            self.gathering.places.pop(person, None)
        elif self.sitting and person in self.players:
            if not self.sitting.entry.shared:  # it waits in storage, and takes no room here
                self.close(Problem("room.player_left"))
                return
            self.sitting.miss(person)
            if self.sitting.clock.deserted:
                limits = self._house.limits
                wait = limits.grace_seconds if self.sitting.decided else limits.abandon_seconds
                self._expiry.set(wait, self._expire)
        self.settle()

    def ready(self, person: str) -> None:
        if self.gathering and (place := self.gathering.places.get(person)):
            self._house.allow_new_game()
            place.ready = True
            if not self.gathering.opener and self.countdown.due is None:
                self.countdown.set(self._house.limits.turn_seconds, self._start)
            self.settle()

    def settle(self) -> None:
        """Do whatever follows from a change in who is here, and show the outcome."""
        if self.gathering and self.gathering.agreed:
            self._start()
            return
        if self.gathering and not self.gathering.places:
            self._dismiss(Problem("room.player_left"), lambda visit: not visit.link)
            if not self.visits:
                self.close()
                return
        self._house.note_change()
        self.publish()

    def publish(self) -> None:
        for person, visit in self.visits.items():
            visit.room.set(view_for(self, person))

    def close(self, farewell: Problem | None = None) -> None:
        self._dismiss(farewell, lambda visit: True)
        self.countdown.cancel()
        self._expiry.cancel()
        if self.sitting:
            self.sitting.stop()
        self.gathering = self.sitting = None
        self._closed(self)

    def _dismiss(self, farewell: Problem | None, whom: Callable[[RoomVisit], bool]) -> None:
        for visit in list(filter(whom, self.visits.values())):
            visit.end(farewell)

    def _seat(self, gathering: Gathering, person: Person) -> None:
        was_seeking = gathering.seeking
        gathering.seat(person)
        if was_seeking:  # the wait for an opponent, and once one has come, as long to add a word
            self.countdown.set(self._house.limits.seek_seconds, self._start)

    def _start(self) -> None:
        assert self.gathering
        self.countdown.cancel()
        if self._house.draining:
            self.close(Problem("lobby.draining"))
            return
        # Whoever still looks at the last game has not asked for another.
        self._dismiss(Problem("room.went_on"), lambda visit: bool(visit.link))
        places = self.gathering.places
        self.gathering.places = {who: places[who] for who in places if who in self.visits}
        if self.gathering.places:
            entry = self.gathering.entry(self.code)
            log("game-began", game=entry.id, people=len(entry.people), rated=entry.rated)
            self._lay(entry)
        self.settle()

    def _lay(self, entry: Entry) -> None:
        if self.sitting:
            self.sitting.stop()
        self.gathering = None
        self.sitting = Sitting(self._house, entry, self._game_changed, goes_on=self._solo)
        for visit in self.visits.values():
            visit.sit(self.sitting)

    def _game_changed(self) -> None:
        sitting = self.sitting
        if sitting and sitting.broken:
            self.close()  # the game is stored, and is laid afresh when somebody continues it
        elif sitting and sitting.finished and not (self.gathering or self._solo):
            self._expiry.cancel()
            self.gathering = Gathering.after(sitting.entry)
            for person in filter(self.visits.__contains__, sitting.entry.people):
                self.gathering.seat(self._house.people.find(person) or self.visits[person].person)
            self.settle()
        else:
            self.publish()

    def _expire(self) -> None:
        """Everybody has gone. A game with a winner still counts, so the computer finishes it."""
        assert self.sitting
        if self.sitting.decided:
            self.sitting.play_out()
            return
        game = self.sitting.entry.id
        self.close(Problem("room.player_left"))
        log("game-abandoned", game=game)
        with suppress(ProblemError):  # then it expires with the other old games
            self._house.games.drop(game)
