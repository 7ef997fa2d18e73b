"""The chat: one line to read and type in, and a panel of earlier lines where there is room."""

from dataclasses import dataclass
from typing import NamedTuple

from rich.cells import cell_len
from textual import events
from textual.message import Message
from textual.timer import Timer
from textual.widget import Widget

from ddd_tui.bus.club import Visit
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.rooms import LONGEST_REMARK, Remark
from ddd_tui.engine.notation import printable
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Line, Span, width_of, wrap
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.painted import Painted

_READING_SECONDS = 12
TYPING_HINTS = (KeyHint("enter", "send", "enter"), KeyHint("esc", "cancel", "escape"))


class Status(NamedTuple):
    """`aside` stands at the right, if there is room."""

    line: Line
    aside: str = ""


class TalkLine(Painted[Status]):
    """Shows what is being typed, or what was just said, or else what the screen gives it."""

    @dataclass
    class Changed(Message):
        """The screen should show itself again: its key hints, at least, are different."""

    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self.draft: str | None = None
        self._visit = visit
        self._heard = visit.room.value.chat
        self._hidden = False
        self._news: Line = ()
        self._fading: Timer | None = None
        self._focus_before: Widget | None = None

    @property
    def can_open(self) -> bool:
        room = self._visit.room
        return self.draft is None and room.value.company and not room.closed

    @property
    def hints(self) -> tuple[KeyHint, ...]:
        mute = KeyHint("m", "unmute" if self.app.settings.muted else "mute", "m")
        return (KeyHint("t", "talk", "t"), mute) if self.can_open else ()

    def rest_on(self, status: Status, *, urgent: bool = False) -> None:
        chat = self._visit.room.value.chat
        if chat != self._heard and not self.app.settings.muted:
            self._flash(_spoken(chat[-1]))
        self._heard = chat
        if self.draft is not None:
            self._show_draft()
        else:
            self.show(status._replace(line=self._news) if self._news and not urgent else status)

    def give_way(self, wanted: bool) -> None:
        """Let what is under the line show, unless somebody is typing."""
        hidden = wanted and self.draft is None
        if hidden != self._hidden:  # setting a style costs a layout, even to what it was
            self._hidden, self.visible = hidden, not hidden

    def open(self) -> None:
        self.draft, self._focus_before, self.can_focus = "", self.screen.focused, True
        self.give_way(False)
        self.screen.set_focus(self, scroll_visible=False)
        self.post_message(self.Changed())

    def announce(self) -> None:
        """Say whether the chat is muted now."""
        muted = self.app.settings.muted
        self._flash((Span(self.say("chat.muted" if muted else "chat.unmuted"), "dim"),))
        self.post_message(self.Changed())

    def on_key(self, event: events.Key) -> None:
        if self.draft is None:
            return
        event.stop()
        if event.key in ("enter", "escape"):
            self._close(self.draft if event.key == "enter" else "")
        elif event.key == "backspace":
            self._type(self.draft[:-1])
        elif event.is_printable and event.character:
            self._type(self.draft + event.character)

    def on_paste(self, event: events.Paste) -> None:
        if self.draft is not None:
            self._type(self.draft + printable(event.text[:LONGEST_REMARK]))

    def on_blur(self) -> None:
        if self.draft is not None and self.screen.focused is not self:
            self._close("")

    def paint(self, canvas: Canvas, state: Status) -> None:
        margin = 1 if canvas.width < 118 else 3
        end = canvas.line(margin, 0, state.line, canvas.width - 1)
        if end + 2 <= (x := canvas.width - 1 - cell_len(state.aside)):
            canvas.text(x, 0, state.aside, "dim")

    def _type(self, text: str) -> None:
        self.draft = text[:LONGEST_REMARK]
        self._show_draft()

    def _show_draft(self) -> None:
        prompt, text = Span(f"{self.say('chat.prompt')} ", "accent bold"), f"{self.draft}_"
        while self.size.width and width_of([prompt, Span(text)]) > self.size.width - 4 > 20:
            text = text[1:]  # wide letters can overflow the line, and the end is what matters
        self.show(Status((prompt, Span(text))))

    def _close(self, text: str) -> None:
        self.draft, self.can_focus = None, False
        self.screen.set_focus(self._focus_before, scroll_visible=False)
        try:
            self._visit.say(text)
        except ProblemError as error:
            self._flash((Span(self.say.problem(error.problem), "danger"),))
        self.post_message(self.Changed())

    def _flash(self, line: Line) -> None:
        if self._fading:
            self._fading.stop()
        self._news, self._fading = line, self.set_timer(_READING_SECONDS, self._fade)

    def _fade(self) -> None:
        self._news = ()
        self.post_message(self.Changed())


class ChatLog(Painted[tuple[Remark, ...]]):
    def paint(self, canvas: Canvas, state: tuple[Remark, ...]) -> None:
        panel = canvas.region.shrink((1, 1, 0, 0))
        canvas.fill(panel, "panel")
        inside = panel.shrink((1, 1, 0, 1))
        canvas.text(inside.x, panel.y, self.say("chat.title"), "dim")
        if not state:
            hint = self.say("chat.muted" if self.app.settings.muted else "chat.empty")
            canvas.paragraph(inside, hint, "dim")
        lines: list[Line] = []
        for name, text in state:
            first, *rest = wrap(f"{name}: {text}", inside.width)
            lines.append((Span(first[: len(name) + 1], "good bold"), Span(first[len(name) + 1 :])))
            # Indented, so that nobody can make a line look like somebody else's.
            lines += [(Span(f" {line}"),) for line in wrap(" ".join(rest), inside.width - 1)]
        for y, line in zip(inside.line_range, lines[-inside.height :], strict=False):
            canvas.line(inside.x, y, line, inside.right)


def _spoken(remark: Remark) -> Line:
    return (Span(f"{remark.name}: ", "good bold"), Span(remark.text))
