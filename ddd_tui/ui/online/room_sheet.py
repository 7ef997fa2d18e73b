"""The waiting room's picture: who sits where, how to join, and the seed's hash."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from ddd_tui.bus.rooms import RoomView, Waiting
from ddd_tui.config.game import GameConfig
from ddd_tui.text import Translator
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import OWN, markers
from ddd_tui.ui.drawing.text import Span, width_of
from ddd_tui.ui.play.draft import Draft
from ddd_tui.ui.screens.seat import teams
from ddd_tui.ui.widgets.painted import Painted
from ddd_tui.ui.widgets.parade import Team

_WIDEST = 100


def open_teams(say: Translator, config: GameConfig, names: Sequence[str]) -> tuple[Team, ...]:
    """Everyone in the race. A seat without a name is open."""
    everyone = teams(say, Draft.of(config))
    seated = (
        team._replace(name=name or say("room.open_seat"))
        for team, name in zip(everyone, names, strict=False)
    )
    return (*seated, *everyone[len(names) :])


class Sheet(NamedTuple):
    room: RoomView
    waiting: Waiting
    joining: str
    """The command that leads to this table."""


class RoomSheet(Painted[Sheet]):
    def paint(self, canvas: Canvas, state: Sheet) -> None:
        margin = max((canvas.width - _WIDEST) // 2, 1)
        roomy = canvas.height > 10
        area = canvas.region.shrink((1, margin, 1 + roomy, margin))
        left, right = area.split_vertical(area.width // 2 - 1)
        self._paint_seats(canvas, self._panel(canvas, left.shrink((0, 1, 0, 0)), "seats"), state)
        self._paint_terms(canvas, self._panel(canvas, right, "table"), state)
        label = Span(f"{self.say('room.seal')} ", "dim")
        canvas.centred(canvas.height - 1, label, Span(state.waiting.seal))

    def _panel(self, canvas: Canvas, region: Region, title: str) -> Region:
        canvas.fill(region, "panel")
        canvas.text(region.x + 1, region.y, self.say(f"room.title_{title}"), "dim")
        return region.shrink((1 + (region.height > 7), 1, 0, 1))

    def _paint_seats(self, canvas: Canvas, area: Region, sheet: Sheet) -> None:
        waiting = sheet.waiting
        pitch = 2 if len(waiting.chairs) * 2 - 1 <= area.height else 1
        for seat, chair in enumerate(waiting.chairs):
            y = area.y + seat * pitch
            if chair.ready:
                note = Span(self.say("room.is_ready"), "good bold")
            elif chair.gave_word:
                note = Span(self.say("room.gave_word"), "good")
            else:
                note = Span(self.say("room.opener") if seat == waiting.opener else "", "dim")
            edge = area.right - width_of([note])
            canvas.line(edge, y, [note])
            line = [
                *markers(waiting.config.seating.seats[seat]),
                Span(f" {OWN if seat == sheet.room.seat else ' '} ", "accent"),
                Span(chair.name) if chair.name else Span(self.say("room.open_seat"), "dim"),
                Span("" if chair.points is None else f" {chair.points}", "dim"),
            ]
            canvas.line(area.x, y, line, edge - 1)

    def _paint_terms(self, canvas: Canvas, area: Region, sheet: Sheet) -> None:
        say, (room, waiting, joining) = self.say, sheet
        key = "room.private" if room.terms.private else "room.public"
        code = Span(f" {room.code} ", "on_metal bold", "gold")
        canvas.line(area.x, area.y, [code, Span(f" {say(key)}")], area.right)
        y = canvas.paragraph(Region(area.x, area.y + 1, area.width, 2), joining, "accent")
        config = waiting.config
        match = (
            say("match.target", count=config.target) if config.target > 1 else say("new.one_game")
        )
        pending = room.terms.rated and not room.terms.matched
        rating = "rated" if room.rated else "pending" if pending else "friendly"
        facts = [f"{match} · {say('new.spaces', count=config.length)}", say(f"room.{rating}")]
        if room.watchers:
            facts.append(say("room.watchers", names=", ".join(room.watchers)))
        top = y + (y + len(facts) < area.bottom)
        for row, fact in zip(range(top, area.bottom), facts, strict=False):
            canvas.line(area.x, row, [Span(fact, "dim")], area.right)
