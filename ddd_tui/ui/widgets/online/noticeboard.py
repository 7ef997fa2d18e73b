"""The club's name, the message of the day and who waits for a game, on the main menu."""

from rich.cells import cell_len
from textual.geometry import Region

from ddd_tui.config.keys import KEYS
from ddd_tui.pages.blocks.club import Noticeboard
from ddd_tui.pages.view import Action
from ddd_tui.ui.drawing.buttons import THUMB
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.course import draw_flag
from ddd_tui.ui.drawing.pages import draw_prose
from ddd_tui.ui.drawing.text import Line, Span, width_of, wrap
from ddd_tui.ui.widgets.painted import Painted

_FLAG = 4


class NoticeboardBanner(Painted[Noticeboard]):
    """It takes the place of the menu's strip of dice."""

    DEFAULT_CLASSES = "-strip"

    def paint(self, canvas: Canvas, state: Noticeboard) -> None:
        small, club = self.context.small, state
        felt = canvas.region.shrink((int(canvas.height > 5), 0, 0, 0))
        canvas.fill(felt, "felt")
        for x in () if small else (0, felt.width - _FLAG):
            draw_flag(canvas, Region(x, felt.y, _FLAG, felt.height))
        margin = 1 if small else max((felt.width - 76) // 2, _FLAG + 1)
        area = felt.shrink((0, margin, 0, margin))
        if club.waiting:
            below = min(THUMB + (felt.height > 5), felt.height) if club.name else felt.height
            area, place = area.split_horizontal(area.height - below)
            self._paint_waiting(canvas, place, club)
        if club.name:
            self._paint_message(canvas, area, club)

    def _paint_message(self, canvas: Canvas, area: Region, club: Noticeboard) -> None:
        name, message = club.name, " ".join(club.message)
        rows = len(wrap(message, area.width))
        if len(wrap(name, area.width)) > 1 or (rows >= area.height and area.height <= THUMB):
            both = " · ".join(filter(None, (name, message)))
            draw_prose(canvas, area, both, "chalk", self.page, centre=True)
            return
        area = area.shrink((max(area.height - rows - 1, 0) // 2, 0, 0, 0))
        canvas.centred(area.y, Span(name, "gold bold"), within=area)
        draw_prose(canvas, area.shrink((1, 0, 0, 0)), message, "chalk", self.page, centre=True)

    def _paint_waiting(self, canvas: Canvas, area: Region, club: Noticeboard) -> None:
        say = self.say
        who = Span(
            club.waiting if cell_len(club.waiting) <= area.width else club.waiting_brief,
            "chalk bold",
        )
        key = "noticeboard.join_tap" if self.context.small else "noticeboard.join_key"
        how = Span(f" {say(key, key=KEYS['join'])} ", "on_metal bold", "gold")
        lines: list[Line] = [(who, Span("  "), how)]
        if width_of(lines[0]) > area.width:
            lines = [(who,), (how,)]
        for y, line in enumerate(lines, area.y + (area.height - len(lines)) // 2):
            canvas.centred(y, *line, within=area)
        canvas.target(area, Action("join"))
