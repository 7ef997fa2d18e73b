"""The lobby's list of the people who are connected."""

from ddd_tui.bus.lobby_view import Presence
from ddd_tui.pages.blocks.club import People, doing
from ddd_tui.pages.view import Action
from ddd_tui.text.accuracy import rating_text
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import OWN
from ddd_tui.ui.drawing.text import Line, Span, span_of, width_of
from ddd_tui.ui.widgets.online.lobby_menu import ABOUT_ROWS, ROOMY_ROWS
from ddd_tui.ui.widgets.painted import Painted


class WhoIsHere(Painted[People]):
    """A panel beside the lobby's menu, with as many people as fit."""

    def paint(self, canvas: Canvas, state: People) -> None:
        panel = canvas.region.shrink((1, 1, ABOUT_ROWS, 0))
        canvas.fill(panel, "panel")
        inside = panel.shrink((1 + (panel.height >= ROOMY_ROWS), 1, 0, 1))
        canvas.text(inside.x, panel.y, self.say("lobby.title_people"), "dim")
        count = str(state.online)
        canvas.text(inside.right - len(count), panel.y, count, "dim")
        people = list(state.people)
        if state.online > min(len(people), inside.height) > 0:
            del people[inside.height - 1 :]
            more = self.say("lobby.more", count=state.online - len(people))
            canvas.text(inside.x + 2, inside.y + len(people), more, "dim")
        for y, person in zip(inside.line_range, people, strict=False):
            (*name, rating), status = _name(person, state.me), span_of(doing(self.say, person))
            edge = inside.right - width_of([status])
            canvas.line(edge, y, [status])
            if width_of([*name, rating]) < edge - inside.x:
                name.append(rating)
            canvas.line(inside.x, y, name, edge - 1)
            canvas.target(inside._replace(y=y, height=1), Action("member", person.name))


def _name(person: Presence, me: str) -> Line:
    """It ends with the rating."""
    mark = Span(f"{OWN if person.name == me else ' '} ", "accent")
    rating = Span(f" {rating_text(person.points, person.provisional)}", "dim")
    return (mark, Span(person.name), rating)
