"""The club's name, the message of the day and who waits for a game, on the main menu."""

from textual.geometry import Region

from ddd_tui.bus.club_view import ClubView
from ddd_tui.text.club import waiting_words
from ddd_tui.ui.drawing.buttons import THUMB
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.course import draw_flag
from ddd_tui.ui.drawing.dice import Team
from ddd_tui.ui.drawing.pages import draw_prose
from ddd_tui.ui.drawing.text import Line, Span, width_of, wrap
from ddd_tui.ui.widgets.dice_banner import DiceBanner

JOIN_KEY = "j"
_FLAG = 4


class Noticeboard(DiceBanner):
    """The menu's strip of dice, which gives way to the club's words when there are any."""

    club = ClubView()

    @property
    def has_notices(self) -> bool:
        return bool(self.club.name or self.club.waiting)

    def paint(self, canvas: Canvas, state: tuple[Team, ...]) -> None:
        if not self.has_notices:
            super().paint(canvas, state)
            return
        small, club = self.context.small, self.club
        felt = canvas.region.shrink((int(canvas.height > 5), 0, 0, 0))
        canvas.fill(felt, "felt")
        for x in () if small else (0, felt.width - _FLAG):
            draw_flag(canvas, Region(x, felt.y, _FLAG, felt.height))
        margin = 1 if small else max((felt.width - 76) // 2, _FLAG + 1)
        area = felt.shrink((0, margin, 0, margin))
        if club.waiting:
            below = min(THUMB + (felt.height > 5), felt.height) if club.name else felt.height
            area, place = area.split_horizontal(area.height - below)
            self._paint_waiting(canvas, place)
        if club.name:
            self._paint_message(canvas, area)

    def _paint_message(self, canvas: Canvas, area: Region) -> None:
        name, message = self.club.name, " ".join(self.club.message)
        rows = len(wrap(message, area.width))
        if len(wrap(name, area.width)) > 1 or (rows >= area.height and area.height <= THUMB):
            both = " · ".join(filter(None, (name, message)))
            draw_prose(canvas, area, both, "chalk", self.page, centre=True)
            return
        area = area.shrink((max(area.height - rows - 1, 0) // 2, 0, 0, 0))
        canvas.centred(area.y, Span(name, "gold bold"), within=area)
        draw_prose(canvas, area.shrink((1, 0, 0, 0)), message, "chalk", self.page, centre=True)

    def _paint_waiting(self, canvas: Canvas, area: Region) -> None:
        table, say = self.club.waiting[0], self.say
        who = Span(waiting_words(say, table), "chalk bold")
        if width_of([who]) > area.width:
            who = Span(
                say("noticeboard.table_open", count=table.seats - len(table.names)), "chalk bold"
            )
        key = "noticeboard.join_tap" if self.context.tapping else "noticeboard.join_key"
        how = Span(f" {say(key, key=JOIN_KEY)} ", "on_metal bold", "gold")
        lines: list[Line] = [(who, Span("  "), how)]
        if width_of(lines[0]) > area.width:
            lines = [(who,), (how,)]
        for y, line in enumerate(lines, area.y + (area.height - len(lines)) // 2):
            canvas.centred(y, *line, within=area)
        canvas.target(area, table)
