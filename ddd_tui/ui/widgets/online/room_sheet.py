"""The waiting room's picture: who sits where, how to join, and the seed's hash."""

from typing import NamedTuple

from textual.geometry import Region

from ddd_tui.bus.room_view import RoomView, WaitingView
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import OWN, markers
from ddd_tui.ui.drawing.text import Span, rating_text, width_of
from ddd_tui.ui.widgets.painted import Painted

_WIDEST = 100


class RoomDetails(NamedTuple):
    """A room in which people are waiting."""

    room: RoomView
    waiting: WaitingView
    joining: str
    """The command that leads to this table."""


class RoomSheet(Painted[RoomDetails]):
    """Two panels, the seats and the table's options, with the seal under them."""

    def paint(self, canvas: Canvas, state: RoomDetails) -> None:
        margin = max((canvas.width - _WIDEST) // 2, 1)
        roomy = canvas.height > 10
        area = canvas.region.shrink((1, margin, 1 + roomy, margin))
        left, right = area.split_vertical(area.width // 2 - 1)
        self._paint_seats(canvas, self._panel(canvas, left.shrink((0, 1, 0, 0)), "seats"), state)
        self._paint_options(canvas, self._panel(canvas, right, "table"), state)
        label = Span(f"{self.say('room.seal')} ", "dim")
        canvas.centred(canvas.height - 1, label, Span(state.waiting.seal))

    def _panel(self, canvas: Canvas, region: Region, title: str) -> Region:
        canvas.fill(region, "panel")
        canvas.text(region.x + 1, region.y, self.say(f"room.title_{title}"), "dim")
        return region.shrink((1 + (region.height > 7), 1, 0, 1))

    def _paint_seats(self, canvas: Canvas, area: Region, details: RoomDetails) -> None:
        waiting = details.waiting
        pitch = 2 if len(waiting.seats) * 2 - 1 <= area.height else 1
        for seat, person in enumerate(waiting.seats):
            y = area.y + seat * pitch
            if person.ready:
                note = Span(self.say("room.is_ready"), "good bold")
            elif person.away:
                note = Span(self.say("score.away"), "danger")
            elif person.gave_word:
                note = Span(self.say("room.gave_word"), "good")
            else:
                note = Span(self.say("room.opener") if seat == waiting.opener else "", "dim")
            edge = area.right - width_of([note])
            canvas.line(edge, y, [note])
            line = [
                *markers(waiting.config.seating.seats[seat]),
                Span(f" {OWN if seat == waiting.own_seat else ' '} ", "accent"),
                Span(person.name) if person.name else Span(self.say("room.open_seat"), "dim"),
                Span(f" {rating_text(person.points, person.provisional)}".rstrip(), "dim"),
            ]
            canvas.line(area.x, y, line, edge - 1)

    def _paint_options(self, canvas: Canvas, area: Region, details: RoomDetails) -> None:
        say, (room, waiting, joining) = self.say, details
        key = "room.private" if room.options.private else "room.public"
        code = Span(f" {room.code} ", "on_metal bold", "gold")
        canvas.line(area.x, area.y, [code, Span(f" {say(key)}")], area.right)
        y = canvas.paragraph(Region(area.x, area.y + 1, area.width, 2), joining, "accent")
        config = waiting.config
        match = (
            say("match.target", count=config.target) if config.target > 1 else say("new.one_game")
        )
        pending = room.options.rated and not room.options.matched
        rating = "rated" if room.rated else "pending" if pending else "friendly"
        facts = [f"{match} · {say('new.spaces', count=config.length)}", say(f"room.{rating}")]
        if room.watchers:
            facts.append(say("room.watchers", names=", ".join(room.watchers)))
        top = y + (y + len(facts) < area.bottom)
        for row, fact in zip(range(top, area.bottom), facts, strict=False):
            canvas.line(area.x, row, [Span(fact, "dim")], area.right)
