"""The panel of the latest lines of a chat."""

from textual.geometry import Region

from ddd_tui.bus.room_view import LONGEST_CHAT, ChatMessage
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Line, Span, wrap
from ddd_tui.ui.widgets.painted import Painted


class ChatLog(Painted[tuple[ChatMessage, ...]]):
    """Shows as many of the newest lines as fit."""

    def __init__(self, empty: str = "") -> None:
        """`empty` is the message for a chat without lines, in place of the one for a table."""
        super().__init__()
        self._empty = empty

    def paint(self, canvas: Canvas, state: tuple[ChatMessage, ...]) -> None:
        panel = canvas.region.shrink((1, 1, 0, 0))
        canvas.fill(panel, "panel")
        inside = panel.shrink((1, 1, 0, 1))
        canvas.text(inside.x, panel.y, self.say("chat.title"), "dim")
        if not state and self._empty:
            canvas.paragraph(inside, self.say(self._empty), "dim")
        elif not state and not self.context.tapping:
            hint = self.say("chat.muted" if self.context.settings.muted else "chat.empty")
            canvas.paragraph(inside, hint, "dim")
        draw_chat(canvas, inside, state)


def counter(typed: str) -> Span:
    """How much of a line's room is used."""
    return Span(f"{len(typed)}/{LONGEST_CHAT}", "dim" if len(typed) < LONGEST_CHAT else "danger")


def draw_chat(canvas: Canvas, area: Region, chat: tuple[ChatMessage, ...]) -> None:
    lines: list[Line] = []
    for _, name, text in chat:
        first, *rest = wrap(f"{name}: {text}", area.width)
        lines.append((Span(first[: len(name) + 1], "good bold"), Span(first[len(name) + 1 :])))
        # Indented, so that nobody can make a line look like somebody else's.
        lines += [(Span(f" {line}"),) for line in wrap(" ".join(rest), area.width - 1)]
    for y, line in zip(area.line_range, lines[-area.height :], strict=False):
        canvas.line(area.x, y, line, area.right)
