"""The lobby's menu of things to do, open tables and games to watch."""

from textual.geometry import Region

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.pages import draw_more, draw_prose
from ddd_tui.ui.widgets.menu.entries import Listing, Peek
from ddd_tui.ui.widgets.menu.rows import RowStyle, draw_row
from ddd_tui.ui.widgets.menu.widget import Menu

ABOUT_ROWS = 3
ROOMY_ROWS = 24


class LobbyMenu(Menu):
    """A menu in sections. Those that come before any stand under the title for playing."""

    def paint_rows(self, canvas: Canvas, listing: Listing, style: RowStyle) -> None:
        items, cursor, _ = listing
        area = canvas.region.shrink((1, 1, ABOUT_ROWS, 1))
        rows = _rows(listing, self.say("lobby.title_play"), roomy=area.height >= ROOMY_ROWS)
        height = max(area.height, 1)
        first = rows.index(cursor) // height * height if items else 0
        canvas.fill(area, "panel")
        for y, row in zip(area.line_range, rows[first:], strict=False):
            line = Region(area.x, y, area.width, 1)
            if row is None:
                canvas.fill(line, "page")
            elif isinstance(row, int):
                draw_row(canvas, line, listing, row, style)
            elif row:
                canvas.text(line.x + 1, y, row, "dim")
        if above := [row for row in rows[:first] if isinstance(row, int)]:
            draw_more(canvas, area.right - 1, area.y, "▲", Peek(above[-1]))
        if below := [row for row in rows[first + height :] if isinstance(row, int)]:
            draw_more(canvas, area.right - 1, area.bottom - 1, "▼", Peek(below[0]))
        about = Region(area.x + 1, area.bottom, area.width - 1, ABOUT_ROWS)
        draw_prose(canvas, about, *listing.footnote, self.page)


def _rows(listing: Listing, first: str, roomy: bool) -> list[int | str | None]:
    """An item's index, a section's title, "" for padding, or `None` for a gap between panels."""
    padding = [""] * roomy
    rows: list[int | str | None] = [first, *padding]
    for index, entry in enumerate(listing.items):
        if (section := entry.item.section) and section not in rows:
            rows += [*padding, None, section, *padding]
        rows.append(index)
    return rows
