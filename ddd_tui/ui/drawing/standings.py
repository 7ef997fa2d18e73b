"""A club night's standings: as lines of a table, as large leaders, and as a podium."""

from collections.abc import Sequence

from textual.geometry import Region

from ddd_tui.bus.night_view import NightActivity, NightRow
from ddd_tui.pages.blocks.club import metal_of
from ddd_tui.pages.blocks.common import METALS
from ddd_tui.text import Translator, night
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import OWN
from ddd_tui.ui.drawing.large_text import CENTRE, RIGHT, draw_large, scale_for
from ddd_tui.ui.drawing.logo import HEIGHT
from ddd_tui.ui.drawing.text import Line, Span, pad, width_of

_PLAYING = "●"
_RANK, _NAME = 6, 14  # columns
_STEP_COLUMNS = (0, -1, 1)  # the winner in the middle, second place on the left


def table_lines(
    say: Translator, rows: Sequence[NightRow], width: int, own: str | None = None
) -> list[Line]:
    """The headings, and a line for each row. Columns that have no room are left out."""
    titles, shown = night.column_titles(say), [2]
    for column in (5, 3, 4):
        if sum(len(titles[each]) + 2 for each in (*shown, column)) + _RANK + _NAME - 1 <= width:
            shown = sorted([*shown, column])
    widths = {column: len(titles[column]) + 2 for column in shown}
    room = width - _RANK - sum(widths.values()) + 1

    def figures(cells: list[str]) -> list[str]:
        first, *rest = (f"{cells[column]} ".rjust(widths[column]) for column in shown)
        return [first[1:], "".join(rest)]

    names = Span(" " * _RANK + titles[1], "dim")
    legend = _playing(say, rows, _RANK + room - width_of([names]) - 1)
    gap = " " * (_RANK + room - width_of((names, *legend)))
    lines: list[Line] = [(names, *legend, Span(gap + "".join(figures(titles)), "dim"))]
    for row in rows:
        ground = "select" if row.name == own else None
        rank = Span(f"{row.rank:>3} ", "dim", ground)
        if metal := metal_of(row):
            rank = rank._replace(pen="on_metal bold", ground=metal)
        playing = row.activity is NightActivity.PLAYING
        mark = Span(OWN, "accent") if ground else Span(_PLAYING if playing else " ", "good")
        points, rest = figures(night.cells(say, row))
        spans = (
            mark,
            Span(" "),
            Span(pad(row.name, room)),
            Span(points, "accent bold"),
            Span(rest),
        )
        lines.append((rank, *(span._replace(ground=ground) for span in spans)))
    return lines


def draw_leader(canvas: Canvas, area: Region, say: Translator, row: NightRow, ground: str) -> None:
    """The rank, the name and the points in large letters, over a line of other figures."""
    scale = max((area.height - 1) // HEIGHT, 1)
    medal, rest = area.split_vertical(3 * scale + 4)
    canvas.fill(rest, ground)
    canvas.fill(medal, metal := metal_of(row) or "start")
    letters = area.height - 1
    tone = "on_metal" if metal_of(row) else "dim"
    draw_large(canvas, medal._replace(height=letters), str(row.rank), tone, CENTRE)
    inside = rest.shrink((0, 2, 1, 2))
    taken = draw_large(canvas, inside, str(row.points), "accent", RIGHT)
    name = inside.shrink((0, taken + 2, 0, 0))
    draw_large(canvas, name, row.name, metal if metal == METALS[0] else "text")
    figures = Span(night.figures(say, row), "dim")
    if (spare := inside.width - width_of([figures])) >= 0:
        canvas.line(inside.x, inside.bottom, (figures, *_playing(say, [row], spare)))


def _playing(say: Translator, rows: Sequence[NightRow], room: int) -> Line:
    """The mark of those who play and its meaning, if any of these do and there is room."""
    words = (Span(f"  {_PLAYING} {say('doing.playing')}", "good"),)
    anybody = any(row.activity is NightActivity.PLAYING for row in rows)
    return words if anybody and width_of(words) <= room else ()


def draw_podium(canvas: Canvas, area: Region, say: Translator, rows: Sequence[NightRow]) -> None:
    """The first three who have scored, on steps that stand on the area's last row."""
    placed = [(row, metal) for row in rows[: len(METALS)] if (metal := metal_of(row))]
    width = min((area.width - 2) // 3, 44)
    names = Region(0, 0, width, HEIGHT * (area.height // 12))
    large = all(scale_for(canvas, names, row.name) for row, _ in placed)
    above = names.height + 1 if large else 2
    rise = max((area.height - above) // 5, 1)
    figure_rows = min(area.height - above - 2 * rise - 1, 2 * HEIGHT)
    for column, (row, metal) in zip(_STEP_COLUMNS, placed, strict=False):
        height = area.height - above - (row.rank - 1) * rise
        x = area.x + (area.width - width) // 2 + column * (width + 1)
        step = Region(x, area.bottom - height, width, height)
        canvas.fill(step, metal)
        if large:
            draw_large(canvas, names.translate((x, step.y - above)), row.name, "text", CENTRE)
        else:
            lines = 1 + (width_of([Span(row.name)]) > width)
            canvas.paragraph(Region(x, step.y - lines, width, lines), row.name, "text bold", True)
        figure = step._replace(height=figure_rows)
        draw_large(canvas, figure, str(row.rank), "on_metal", CENTRE)
        y = min(step.bottom - 1, figure.bottom + 1)
        canvas.centred(y, Span(night.points(say, row), "on_metal bold"), within=step)
