"""The panel of the latest lines of a chat."""

from textual.geometry import Region

from ddd_tui.bus.room_view import ChatMessage
from ddd_tui.pages.blocks.club import Chat
from ddd_tui.text import Translator
from ddd_tui.text.club import said_at
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Line, Span, width_of, wrap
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
        draw_chat(canvas, inside, self.say, state.lines)


def draw_chat(canvas: Canvas, area: Region, say: Translator, chat: tuple[ChatMessage, ...]) -> None:
    lines = chat_lines(say, chat[-area.height :], area.width)
    for y, line in zip(area.line_range, lines[-area.height :], strict=False):
        canvas.line(area.x, y, line, area.right)


def chat_lines(say: Translator, chat: tuple[ChatMessage, ...], width: int) -> list[Line]:
    """Each has its time at the right, or above it if there is no room and the time is new."""
    lines: list[Line] = []
    last_time = ""
    for each in chat:
        name, when = each.name, said_at(say, each)
        first, *rest = wrap(f"{name}: {each.text}", width)
        line: Line = (Span(first[: len(name) + 1], "good bold"), Span(first[len(name) + 1 :]))
        if (gap := width - width_of(line) - len(when)) > 0:
            line = (*line, Span(" " * gap + when, "dim"))
        elif when != last_time:
            lines.append((Span(when.rjust(width), "dim"),))
        # Indented, so that nobody can make a line look like somebody else's.
        lines += [line, *((Span(f" {part}"),) for part in wrap(" ".join(rest), width - 1))]
        last_time = when
    return lines
