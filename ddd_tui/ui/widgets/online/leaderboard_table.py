"""The table of a server's rated players."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.geometry import Region

from ddd_tui.bus.lobby_view import LEADERBOARD_PAGE, LeaderboardPage, LeaderboardRow
from ddd_tui.pages.blocks.club import Leaders, leaders_columns, leaders_figure
from ddd_tui.pages.blocks.common import METALS
from ddd_tui.pages.view import Action
from ddd_tui.text.accuracy import PROVISIONAL
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import OWN
from ddd_tui.ui.drawing.pages import draw_prose
from ddd_tui.ui.drawing.text import Span, width_of
from ddd_tui.ui.keys import NEXT, PREVIOUS, KeyHint
from ddd_tui.ui.widgets.painted import Painted


class _Columns(NamedTuple):
    width: int
    name: int
    """The column at which names begin."""
    insets: tuple[int, ...]
    """How far from the right each column of figures ends."""
    other_rows: int
    """For the margins, the headings, the player's own row, and the notes."""


_FULL = _Columns(70, 9, (32, 20, 11, 2), 7)
_SMALL = _Columns(40, 6, (16, 8, 1), 9)


class LeaderboardTable(Painted[Leaders]):
    """As much of a page as fits, with medals for the first three. The player's row always shows."""

    @property
    def capacity(self) -> int:
        """How many rows of a page are shown."""
        return min(max(self.outer_size.height - self._layout.other_rows, 1), LEADERBOARD_PAGE)

    @property
    def _layout(self) -> _Columns:
        return _SMALL if self.context.small else _FULL

    def press(self, key: str) -> Action | bool:
        page, rows = self.state.page if self.state else LeaderboardPage(), self.capacity
        steps = {"down": 1, "right": rows, "pagedown": rows, "end": page.total}
        steps |= {"up": -1, "left": -rows, "pageup": -rows, "home": -page.total}
        if key not in steps:
            return False
        return Action("rows", str(max(min(page.skipped + steps[key], page.total - rows), 0)))

    def hints(self) -> tuple[KeyHint, ...]:
        if not self.state or self.state.page.total <= self.capacity:
            return ()
        keys = (KeyHint("up_down", "scroll"), KeyHint("left_right", "page"))
        return (PREVIOUS, NEXT) if self.context.small else keys

    def on_resize(self) -> None:
        self.context.outdate()  # for the hints

    def paint(self, canvas: Canvas, state: Leaders) -> None:
        page, rows = state.page, list(state.page.rows[: self.capacity])
        more = page.skipped + len(rows) < page.total
        if page.own and page.own not in rows:
            rows.append(page.own)
        pitch = 2 if page.total * 2 <= self.capacity else 1
        width, name, _, _ = self._layout
        panel = Region((canvas.width - width) // 2, 1, width, max(len(rows), 1) * pitch + pitch)
        canvas.fill(panel, "panel")
        canvas.text(panel.x + name, panel.y, self.say("leaders.name"), "dim")
        for column, inset in self._columns(page):
            title = (
                "leaders.accuracy_short"
                if column == "accuracy" and self.context.small
                else f"leaders.{column}"
            )
            _right(canvas, panel.right - inset, panel.y, Span(self.say(title), "dim"))
        for index, row in enumerate(rows, start=1):
            line = Region(panel.x, panel.y + index * pitch, panel.width, 1)
            self._paint_row(canvas, line, row, page)
        if not rows:
            empty = panel.shrink((1 if self.context.small else pitch, 0, 0, 0))
            canvas.paragraph(
                empty,
                self.say("leaders.none_lately" if page.recent else "leaders.empty"),
                centre=True,
            )
        edge = min(panel.right + 1, canvas.width - 1)
        canvas.text(edge, panel.y + 1, "▲" * bool(page.skipped), "dim")
        canvas.text(edge, panel.y + self.capacity, "▼" * more, "dim")
        margin = max((canvas.width - 76) // 2, 1)
        below = canvas.region.shrink((panel.bottom, margin, 0, margin))
        note = self.say("leaders.provisional") if any(row.provisional for row in rows) else ""
        used = max(canvas.paragraph(below, note, "dim", centre=True) - below.y, 1)
        below = below.shrink((used, 0, 0, 0))
        draw_prose(canvas, below, state.footnote, "dim", self.page, centre=True)

    def _columns(self, page: LeaderboardPage) -> Iterable[tuple[str, int]]:
        """A small screen has no room for the last."""
        return zip(leaders_columns(page), self._layout.insets, strict=False)

    def _paint_row(
        self, canvas: Canvas, line: Region, row: LeaderboardRow, page: LeaderboardPage
    ) -> None:
        _, name, insets, _ = self._layout
        if row == page.own:
            canvas.fill(line, "select")
            canvas.text(line.x + name - 1 - (not self.context.small), line.y, OWN, "accent")
        rank = Span(f" {row.rank} ", "dim")
        if row.rank <= len(METALS):
            rank = rank._replace(pen="on_metal bold", ground=METALS[row.rank - 1])
        _right(canvas, line.x + min(name - 1, 6), line.y, rank)
        canvas.line(line.x + name, line.y, [Span(row.name)], line.right - insets[0] - 5)
        for column, inset in self._columns(page):
            figure = Span(leaders_figure(row, column), "accent" if column == "points" else "text")
            _right(canvas, line.right - inset, line.y, figure)
        if row.provisional:
            canvas.text(line.right - insets[0], line.y, PROVISIONAL, "accent")


def _right(canvas: Canvas, edge: int, y: int, span: Span) -> None:
    canvas.line(edge - width_of([span]), y, [span])
