"""The lobby's list of the people who are connected."""

from typing import NamedTuple

from ddd_tui.bus.lobby_view import PlayerStatus, Presence
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import OWN
from ddd_tui.ui.drawing.text import Span, rating_text, width_of
from ddd_tui.ui.widgets.online.lobby_menu import ABOUT_ROWS, ROOMY_ROWS
from ddd_tui.ui.widgets.painted import Painted


class PeopleHere(NamedTuple):
    """Everyone who is connected, and the player's own name."""

    people: tuple[Presence, ...]
    me: str


class WhoIsHere(Painted[PeopleHere]):
    """Lists the player first, and then those who are free for a game."""

    def paint(self, canvas: Canvas, state: PeopleHere) -> None:
        panel = canvas.region.shrink((1, 1, ABOUT_ROWS, 0))
        canvas.fill(panel, "panel")
        inside = panel.shrink((1 + (panel.height >= ROOMY_ROWS), 1, 0, 1))
        canvas.text(inside.x, panel.y, self.say("lobby.title_people"), "dim")
        count = str(len(state.people))
        canvas.text(inside.right - len(count), panel.y, count, "dim")
        order = list(PlayerStatus)
        people = sorted(state.people, key=lambda p: (p.name != state.me, order.index(p.status)))
        if len(people) > inside.height > 0:
            more = self.say("lobby.more", count=len(people) - inside.height + 1)
            canvas.text(inside.x + 2, inside.bottom - 1, more, "dim")
            del people[inside.height - 1 :]
        for y, person in zip(inside.line_range, people, strict=False):
            free = person.status in (PlayerStatus.HERE, PlayerStatus.WAITING)
            status = Span(self.say(f"doing.{person.status}"), "good" if free else "dim")
            edge = inside.right - width_of([status])
            canvas.line(edge, y, [status])
            name = [
                Span(f"{OWN if person.name == state.me else ' '} ", "accent"),
                Span(person.name),
            ]
            rating = Span(f" {rating_text(person.points, person.provisional)}", "dim")
            if width_of([*name, rating]) < edge - inside.x:
                name.append(rating)
            canvas.line(inside.x, y, name, edge - 1)
