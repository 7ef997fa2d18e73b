"""A code to pass on, and the ways to use it: a link, an `ssh` command and a QR code."""

from textual.geometry import Region, Size

from ddd_tui.pages.blocks.club import SharedCode
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.pages import draw_lines, wrapped
from ddd_tui.ui.drawing.qr_code import draw_qr, qr_fits, qr_size
from ddd_tui.ui.drawing.text import Line, Span
from ddd_tui.ui.widgets.painted import Painted

_TEXT_WIDTH = 52
_LEAST_TEXT_WIDTH = 36


def code_badge(invitation: SharedCode) -> Span:
    return Span(f" {invitation.code} ", "on_metal bold", "gold")


def ways_of(invitation: SharedCode, width: int) -> list[Line]:
    link = wrapped(invitation.link or "", width, "accent")
    return [*link, *wrapped(invitation.command, width, "text" if link else "accent")]


class InvitationSheet(Painted[SharedCode]):
    """The QR code stands beside the text, or above it, or is left out, as there is room."""

    def paint(self, canvas: Canvas, state: SharedCode) -> None:
        area, link = canvas.region.shrink((0, 1, 0, 1)), state.link or ""
        if qr_fits(canvas, link, area.size - Size(_LEAST_TEXT_WIDTH + 3, 0)):
            self._paint_beside(canvas, area, state, link)
            return
        width = min(area.width, 76)
        area = Region((canvas.width - width) // 2, area.y, width, area.height)
        lines, least = self._lines(state, width), len(ways_of(state, width))
        if qr_fits(canvas, link, area.size):
            qr = qr_size(link)
            top = int(qr.height + len(lines) + 1 < area.height)
            draw_qr(canvas, (canvas.width - qr.width) // 2, top, link)
            area = area.shrink((top + qr.height + top, 0, 0, 0))
            if len(lines) > area.height:
                lines = [line for line in lines if line]
            if least <= area.height < len(lines):  # both ways have the code in them
                lines = [*ways_of(state, width), *wrapped(state.about, width, "dim")][: area.height]
        else:
            area = area.shrink((max(area.height - len(lines), 0) // 2, 0, 0, 0))
        draw_lines(canvas, area, lines, self.page)

    def _paint_beside(self, canvas: Canvas, area: Region, state: SharedCode, link: str) -> None:
        qr = qr_size(link)
        width = min(area.width - qr.width - 3, _TEXT_WIDTH)
        x, lines = (canvas.width - qr.width - 3 - width) // 2, self._lines(state, width)
        draw_qr(canvas, x, (area.height - qr.height) // 2, link)
        top = max(area.height - len(lines), 0) // 2
        draw_lines(
            canvas, Region(x + qr.width + 3, top, width, area.height - top), lines, self.page
        )

    def _lines(self, state: SharedCode, width: int) -> list[Line]:
        return [
            (code_badge(state),),
            (),
            *ways_of(state, width),
            (),
            *wrapped(state.about, width, "dim"),
        ]
