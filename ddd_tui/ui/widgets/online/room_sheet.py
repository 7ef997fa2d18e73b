"""The waiting room's picture: who sits where, and how to join."""

from textual.geometry import Region, Size

from ddd_tui.bus.room_view import WaitingView
from ddd_tui.pages.blocks.club import Seats, state_of
from ddd_tui.text.accuracy import rating_text
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import OWN, markers
from ddd_tui.ui.drawing.pages import draw_lines, wrapped
from ddd_tui.ui.drawing.qr_code import draw_qr, qr_fits, qr_size
from ddd_tui.ui.drawing.text import Line, Span, fit, span_of, width_of
from ddd_tui.ui.widgets.online.invitation_sheet import code_badge, ways_of
from ddd_tui.ui.widgets.painted import Painted

_WIDEST = 100
_LEAST_FOR_SEATS = 32
_LEAST_WIDTH = 78  # of the two panels, beside a QR code


class RoomSheet(Painted[Seats]):
    """The seats, the table's options, and a QR code if there is room."""

    def paint(self, canvas: Canvas, state: Seats) -> None:
        if self.context.small:
            self._paint_column(canvas, state)
            return
        link = state.invitation.link or ""
        with_qr = qr_fits(canvas, link, Size(canvas.width - _LEAST_WIDTH - 4, canvas.height - 2))
        qr = qr_size(link) if with_qr else Size()
        margin = max((canvas.width - _WIDEST - qr.width) // 2, 1)
        area = canvas.region.shrink((1, margin, int(canvas.height > 10), margin))
        if with_qr:
            draw_qr(canvas, area.right - qr.width, area.y, link)
            area = Region(area.x, area.y, area.width - qr.width - 1, qr.height)
        # A link that is broken over two lines cannot be clicked, so the seats give way to it.
        longest = max(len(link), len(state.invitation.command)) + 2
        split = max(min(area.width // 2 - 1, area.width - longest), _LEAST_FOR_SEATS)
        left, right = area.split_vertical(split)
        seats = self._panel(canvas, left.shrink((0, 1, 0, 0)), "seats")
        lines = self._seats(state.waiting, seats.width)
        pitch = 2 if len(lines) * 2 - 1 <= seats.height else 1
        for y, line in zip(seats.line_range[::pitch], lines, strict=False):
            canvas.line(seats.x, y, line, seats.right)
        table = self._panel(canvas, right, "table")
        draw_lines(canvas, table, self._table(state, table.size), self.page)

    def _paint_column(self, canvas: Canvas, state: Seats) -> None:
        area = canvas.region.shrink((0, 1, 0, 1))
        seats = self._seats(state.waiting, area.width)
        lines = [(), *seats, (), *self._table(state, area.size)]
        if len(lines) > area.height:  # the gap under the seats is the last to go
            lines = [line for line in lines if line]
            lines[len(seats) : len(seats)] = [()] * (len(lines) < area.height)
        draw_lines(canvas, area, lines, self.page)

    def _panel(self, canvas: Canvas, region: Region, title: str) -> Region:
        canvas.fill(region, "panel")
        canvas.text(region.x + 1, region.y, self.say(f"room.title_{title}"), "dim")
        return region.shrink((1 + (region.height > 7), 1, 0, 1))

    def _seats(self, waiting: WaitingView, width: int) -> list[Line]:
        lines = []
        for seat, person in enumerate(waiting.seats):
            own = Span(f" {OWN if seat == waiting.own_seat else ' '} ", "accent")
            start = (*markers(waiting.config.seating.seats[seat]), own)
            note = span_of(state_of(self.say, waiting, seat))
            rating = Span(f" {rating_text(person.points, person.provisional)}".rstrip(), "dim")
            room = width - width_of((*start, note, rating))
            text = fit(person.name or waiting.challenged or self.say("room.open_seat"), room - 1)
            name = Span(text, "text" if person.name else "dim")
            lines.append((*start, name, rating, Span(" " * (room - width_of([name]))), note))
        return lines

    def _table(self, details: Seats, room: Size) -> list[Line]:
        say, waiting, invitation = self.say, details.waiting, details.invitation
        facts = [*details.facts, fit(details.watchers, room.width)]
        badge = (code_badge(invitation), Span(f" {details.access}"))
        lines: list[Line] = [badge, (), *ways_of(invitation, room.width), ()]
        if waiting.challenged:  # nobody else can take the seat
            lines = [(Span(say("challenge.title"), "accent bold"),), ()]
        lines += (line for fact in facts for line in wrapped(fact, room.width, "dim"))
        return lines if len(lines) <= room.height else [line for line in lines if line]
