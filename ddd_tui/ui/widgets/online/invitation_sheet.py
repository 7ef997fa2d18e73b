"""A code to pass on, and the ways to use it: a link, an `ssh` command and a QR code."""

from typing import NamedTuple

from textual.geometry import Region, Size

from ddd_tui.text import Translator
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.pages import draw_lines, wrapped
from ddd_tui.ui.drawing.qr_code import draw_qr, qr_fits, qr_size
from ddd_tui.ui.drawing.text import Line, Span
from ddd_tui.ui.widgets.menu import Item
from ddd_tui.ui.widgets.painted import Painted

_TEXT_WIDTH = 52
_LEAST_TEXT_WIDTH = 36


class CodeToShare(NamedTuple):
    code: str
    link: str | None
    """`None` if the server has no browsers."""
    command: str
    about: str = ""

    @property
    def text(self) -> str:
        """What to put on the clipboard."""
        return self.link or self.command

    @property
    def badge(self) -> Span:
        return Span(f" {self.code} ", "on_metal bold", "gold")

    def ways(self, width: int) -> list[Line]:
        link = wrapped(self.link or "", width, "accent")
        return [*link, *wrapped(self.command, width, "text" if link else "accent")]


def copy_item(say: Translator, shared: CodeToShare, *, copied: bool) -> Item:
    label = "share.copied" if copied else "share.copy_link" if shared.link else "share.copy_command"
    return Item("copy", say(label), say("share.copy_about"), shortcut="c")


class InvitationSheet(Painted[CodeToShare]):
    """The QR code stands beside the text, or above it, or is left out, as there is room."""

    def paint(self, canvas: Canvas, state: CodeToShare) -> None:
        area, link = canvas.region.shrink((0, 1, 0, 1)), state.link or ""
        if qr_fits(canvas, link, area.size - Size(_LEAST_TEXT_WIDTH + 3, 0)):
            self._paint_beside(canvas, area, state, link)
            return
        width = min(area.width, 76)
        area = Region((canvas.width - width) // 2, area.y, width, area.height)
        lines, least = self._lines(state, width), len(state.ways(width))
        if qr_fits(canvas, link, area.size):
            qr = qr_size(link)
            top = int(qr.height + len(lines) + 1 < area.height)
            draw_qr(canvas, (canvas.width - qr.width) // 2, top, link)
            area = area.shrink((top + qr.height + top, 0, 0, 0))
            if len(lines) > area.height:
                lines = [line for line in lines if line]
            if least <= area.height < len(lines):  # both ways have the code in them
                lines = [*state.ways(width), *wrapped(state.about, width, "dim")][: area.height]
        else:
            area = area.shrink((max(area.height - len(lines), 0) // 2, 0, 0, 0))
        draw_lines(canvas, area, lines, self.page)

    def _paint_beside(self, canvas: Canvas, area: Region, state: CodeToShare, link: str) -> None:
        qr = qr_size(link)
        width = min(area.width - qr.width - 3, _TEXT_WIDTH)
        x, lines = (canvas.width - qr.width - 3 - width) // 2, self._lines(state, width)
        draw_qr(canvas, x, (area.height - qr.height) // 2, link)
        top = max(area.height - len(lines), 0) // 2
        draw_lines(
            canvas, Region(x + qr.width + 3, top, width, area.height - top), lines, self.page
        )

    def _lines(self, state: CodeToShare, width: int) -> list[Line]:
        return [(state.badge,), (), *state.ways(width), (), *wrapped(state.about, width, "dim")]
