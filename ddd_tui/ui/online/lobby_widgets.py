"""The two halves of the lobby."""

from typing import NamedTuple

from textual.geometry import Region

from ddd_tui.bus.rooms import Doing, Presence
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import OWN
from ddd_tui.ui.drawing.text import Span, width_of
from ddd_tui.ui.widgets.menu import Listing, Menu
from ddd_tui.ui.widgets.painted import Painted

_ABOUT_ROWS = 3
_ROOMY = 24


class Directory(Menu):
    """A menu in sections. An item whose id is `section:name` stands under that section's title."""

    def paint(self, canvas: Canvas, state: Listing) -> None:
        items, cursor, problem = state
        area = canvas.region.shrink((1, 1, _ABOUT_ROWS, 1))
        rows = _rows(state, roomy=area.height >= _ROOMY)
        height = max(area.height, 1)
        first = rows.index(cursor) // height * height if items else 0
        canvas.fill(area, "panel")
        for y, row in zip(area.line_range, rows[first:], strict=False):
            line = Region(area.x, y, area.width, 1)
            if row is None:
                canvas.fill(line, "page")
            elif isinstance(row, int):
                self._paint_item(canvas, line, items[row], row, row == cursor)
            elif row:
                canvas.text(line.x + 1, y, self.say(f"lobby.title_{row}"), "dim")
        if first:
            canvas.text(area.right - 1, area.y, "▲", "accent")
        if first + height < len(rows):
            canvas.text(area.right - 1, area.bottom - 1, "▼", "accent")
        about = Region(area.x + 1, area.bottom, area.width - 1, _ABOUT_ROWS)
        text = problem or (items[cursor].about if items else "")
        canvas.paragraph(about, text, "danger" if problem else "dim")


def _rows(listing: Listing, roomy: bool) -> list[int | str | None]:
    """An item's index, a section's name, "" for padding, or `None` for a gap between panels."""
    padding = [""] * roomy
    rows: list[int | str | None] = ["play", *padding]
    for index, item in enumerate(listing.items):
        section, colon, _ = item.id.partition(":")
        if colon and section not in rows:
            rows += [*padding, None, section, *padding]
        rows.append(index)
    return rows


class Crowd(NamedTuple):
    people: tuple[Presence, ...]
    me: str


class WhoIsHere(Painted[Crowd]):
    """Oneself first, and then those who are free for a game."""

    def paint(self, canvas: Canvas, state: Crowd) -> None:
        panel = canvas.region.shrink((1, 1, _ABOUT_ROWS, 0))
        canvas.fill(panel, "panel")
        inside = panel.shrink((1 + (panel.height >= _ROOMY), 1, 0, 1))
        canvas.text(inside.x, panel.y, self.say("lobby.title_people"), "dim")
        count = str(len(state.people))
        canvas.text(inside.right - len(count), panel.y, count, "dim")
        order = list(Doing)
        people = sorted(state.people, key=lambda p: (p.name != state.me, order.index(p.doing)))
        if len(people) > inside.height > 0:
            more = self.say("lobby.more", count=len(people) - inside.height + 1)
            canvas.text(inside.x + 2, inside.bottom - 1, more, "dim")
            del people[inside.height - 1 :]
        for y, person in zip(inside.line_range, people, strict=False):
            free = person.doing in (Doing.HERE, Doing.WAITING)
            doing = Span(self.say(f"doing.{person.doing}"), "good" if free else "dim")
            edge = inside.right - width_of([doing])
            canvas.line(edge, y, [doing])
            name = [
                Span(f"{OWN if person.name == state.me else ' '} ", "accent"),
                Span(person.name),
            ]
            if person.points is not None and width_of(name) + 6 <= edge - inside.x:
                name.append(Span(f" {person.points}", "dim"))
            canvas.line(inside.x, y, name, edge - 1)
