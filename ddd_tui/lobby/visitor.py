"""One member's stay in one room."""

import secrets

from ddd_tui.bus.room_view import RoomView
from ddd_tui.runtime.streams import Stream
from ddd_tui.storage.server.members import Member


class Visitor:
    """Somebody in a room, seated or watching, and the stream of what they are shown."""

    def __init__(self, member: Member, code: str, *, at_game: bool) -> None:
        self.id = secrets.randbits(48)
        self.member = member
        self.code = code
        self.at_game = at_game
        """Whether they see the room's game, and not its waiting room."""
        self.last_view: RoomView | None = None
        """Once the visit has ended: the view that says so."""
        self.stream = Stream[RoomView]()
        """It fills from the start, so that the first subscriber misses nothing."""
        self._subscribed = False

    def subscribe(self, current: RoomView | None) -> Stream[RoomView]:
        """A later subscription ends the one before, and begins with the `current` view."""
        if self._subscribed:
            self.stream.close()
            self.stream = Stream()
            if self.last_view:
                self.end(self.last_view)
            elif current:
                self.stream.put(current)
        self._subscribed = True
        return self.stream

    def is_in(self, code: str) -> bool:
        return self.code == code and self.last_view is None

    def end(self, last_view: RoomView) -> None:
        self.last_view = last_view
        self.stream.put(last_view)
        self.stream.close()
