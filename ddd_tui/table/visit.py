"""One person's stay in one room: the `Visit` of the bus."""

from typing import TYPE_CHECKING

from ddd_tui.bus.feed import Feed
from ddd_tui.bus.ledger import Person
from ddd_tui.bus.link import Link
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.rooms import LONGEST_REMARK, Remark, RoomView
from ddd_tui.engine.notation import printable
from ddd_tui.runtime.rate_limit import TokenBucket
from ddd_tui.table.sitting import Sitting

if TYPE_CHECKING:
    from ddd_tui.table.room import Room


class RoomVisit:
    def __init__(self, room: "Room", person: Person, voice: TokenBucket) -> None:
        self.person = person
        self.room = Feed(RoomView(room.code, room.terms))
        self.link: Link | None = None
        self.farewell: Problem | None = None
        self._room = room
        self._voice = voice

    def say(self, text: str) -> None:
        if self.room.closed or not (text := printable(text[:LONGEST_REMARK])):
            return
        if not self._voice.spend():
            raise ProblemError("chat.too_fast")
        self._room.chat.append(Remark(self.person.name, text))
        self._room.publish()

    def add_word(self, word: str) -> None:
        gathering = self._room.gathering
        if gathering and self.person.id in gathering.places and not self.room.closed:
            gathering.add_word(self.person.id, word)
            self._room.publish()

    def ready(self) -> None:
        if not self.room.closed:
            self._room.ready(self.person.id)

    def wake(self) -> None:
        if self._room.sitting and self.link:
            self._room.sitting.wake(self.person.id)

    def stay(self) -> None:
        if self._room.gathering and self.link:
            self._close_link()
            self._room.settle()

    def leave(self) -> None:
        if not self.room.closed:
            self.end()
            self._room.part_with(self.person.id)

    # From the room

    def sit(self, sitting: Sitting) -> None:
        def left() -> None:
            if self.link and self.link.closed:  # and not by `_close_link`
                self.leave()

        self.link = sitting.join(self.person.id, left)

    def end(self, farewell: Problem | None = None) -> None:
        self.farewell = farewell
        self.room.close()
        del self._room.visits[self.person.id]
        self._close_link()

    def _close_link(self) -> None:
        link, self.link = self.link, None
        if link:
            link.close()
