"""The panel of the latest lines of a chat."""

from textual.geometry import Region

from ddd_tui.bus.room_view import ChatMessage
from ddd_tui.pages.blocks.club import Chat
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Line, Span, wrap
from ddd_tui.ui.widgets.painted import Painted


class ChatLog(Painted[Chat]):
    """Shows as many of the newest lines as fit."""

    def paint(self, canvas: Canvas, state: Chat) -> None:
        panel = canvas.region.shrink((1, 1, 0, 0))
        canvas.fill(panel, "panel")
        inside = panel.shrink((1, 1, 0, 1))
        canvas.text(inside.x, panel.y, self.say("chat.title"), "dim")
        if not state.lines:
            canvas.paragraph(inside, state.empty, "dim")
        draw_chat(canvas, inside, state.lines)


def draw_chat(canvas: Canvas, area: Region, chat: tuple[ChatMessage, ...]) -> None:
    lines: list[Line] = []
    for _, name, text in chat:
        first, *rest = wrap(f"{name}: {text}", area.width)
        lines.append((Span(first[: len(name) + 1], "good bold"), Span(first[len(name) + 1 :])))
        # Indented, so that nobody can make a line look like somebody else's.
        lines += [(Span(f" {line}"),) for line in wrap(" ".join(rest), area.width - 1)]
    for y, line in zip(area.line_range, lines[-area.height :], strict=False):
        canvas.line(area.x, y, line, area.right)
