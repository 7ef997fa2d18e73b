"""What a room shows beside its game, and the words for it under the board."""

from typing import NamedTuple

from ddd_tui.bus.link import Role
from ddd_tui.bus.lobby_view import SessionView
from ddd_tui.bus.room_view import ChatMessage, PlayingView, RoomView
from ddd_tui.config.address import ServerAddress
from ddd_tui.text import Translator
from ddd_tui.ui.drawing.text import Line, Span
from ddd_tui.ui.model.scene import Scene


class RoomStatus(NamedTuple):
    """The parts of a room's view that are shown at once, however far behind the animation is."""

    role: Role
    away: frozenset[int]
    """The seats whose people are not in the room."""
    absent: frozenset[int]
    """The seats that a bot plays because their time ran out."""
    awaits_guest: bool
    in_night: bool
    timed: bool
    rated: bool
    watchers: int
    chat: tuple[ChatMessage, ...]

    @classmethod
    def of(cls, view: RoomView) -> "RoomStatus":
        away = absent = frozenset[int]()
        if isinstance(view.stage, PlayingView):
            away, absent = view.stage.away, view.stage.update.view.absent
            absent -= view.stage.update.view.forfeits  # those cannot be taken back
        awaits_guest = isinstance(view.stage, PlayingView) and view.stage.awaits_guest
        in_night, timed = view.options.night is not None, view.seconds_left is not None
        facts = (awaits_guest, in_night, timed, view.rated, len(view.watchers))
        return cls(view.role, away, absent, *facts, view.chat)

    def news(self, say: Translator, scene: Scene, me: SessionView, address: ServerAddress) -> Line:
        """The one thing that this visitor most needs to know, if there is any."""
        name = scene.narrator(say).name
        if self.role.seats & self.absent:
            return (Span(say("table.wake"), "danger bold"),)
        if self.awaits_guest and not self.role.seats and me.guest:
            return (Span(say("table.your_seat"), "accent"),)
        if (seat := scene.view.position.mover) in self.away and self.timed:
            key = "night.waiting_for" if self.in_night else "table.waiting_for"
            return (Span(say(key, name=name(seat)), "accent"),)
        if me.return_code and not self.role.watches:
            return (Span(say("table.return", command=address.joining(me.return_code)), "dim"),)
        if self.absent:
            names = ", ".join(map(name, sorted(self.absent)))
            return (Span(say("table.covered", names=names), "dim"),)
        return ()

    def onlookers(self, say: Translator) -> str:
        """Whether the game is rated, and how many are watching."""
        facts = [say("table.rated")] * self.rated
        if self.watchers:
            facts.append(say("table.watchers", count=self.watchers))
        return " · ".join(facts)
