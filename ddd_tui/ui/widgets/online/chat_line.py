"""One line in which a room's chat is read and typed."""

import asyncio
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from textual import work
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.message import Message
from textual.timer import Timer
from textual.widgets import Input

from ddd_tui.bus.link import Reply
from ddd_tui.bus.room_view import LONGEST_CHAT
from ddd_tui.client.room import RoomClient
from ddd_tui.ui.drawing.buttons import draw_buttons
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.pages import draw_prose
from ddd_tui.ui.drawing.text import Line, Span, width_of
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.online.chat_log import counter, draw_chat
from ddd_tui.ui.widgets.painted import Painted
from ddd_tui.ui.widgets.text_field import TextField

_READING_SECONDS = 12
_FIELD_ROW = 6  # on a small screen: under the last lines of chat, and above a phone's keyboard
_COUNTER_WIDTH = 7
_SEND, _CANCEL = "send", "cancel"


class StatusLine(NamedTuple):
    """What the chat's line shows. `aside` stands at the right, if there is room."""

    line: Line = ()
    aside: str = ""


class ChatLine(Painted[StatusLine]):
    """Shows what is being typed, or what was just said, or else the status that it is given.

    It does not read the room's stream: its screen calls `update` after each view.
    On a small screen it goes to the top for typing, with the last lines and its own buttons.
    """

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "cancel", id="chat.cancel")]

    class Changed(Message):
        """The screen should fill itself again: its key hints, at least, are different."""

    def __init__(self, room: RoomClient) -> None:
        super().__init__()
        self._room = room
        self._heard = room.view
        self._field: TextField | None = None
        self._hidden = False
        self.status = StatusLine()
        """What it shows while nothing is being typed."""
        self._news: Line = ()
        self._fading: Timer | None = None

    @property
    def typing(self) -> bool:
        return self._field is not None

    @property
    def has_news(self) -> bool:
        return bool(self._news)

    @property
    def can_open(self) -> bool:
        return not self.typing and self._room.view.company and not self._room.closed

    @property
    def hints(self) -> tuple[KeyHint, ...]:
        mute = KeyHint("m", "unmute" if self.context.settings.muted else "mute", "m")
        return (KeyHint("t", "talk", "t"), mute) if self.can_open else ()

    def update(self, status: StatusLine, *, urgent: bool = False) -> None:
        """Catch up with the room. A new line of chat hides the status, unless that is urgent."""
        view = self._room.view
        if (said := view.chat_since(self._heard)) and not self.context.settings.muted:
            self._flash(Span(f"{said[-1].name}: ", "good bold"), Span(said[-1].text))
        self._heard = view
        self.status = status._replace(line=self._news) if self._news and not urgent else status
        self.show(StatusLine(self._prompt) if self.typing else self.status)
        if self.typing and said:
            self.repaint()

    def give_way(self, wanted: bool) -> None:
        """Let what is under the line show, unless somebody is typing."""
        hidden = wanted and not self.typing
        if hidden != self._hidden:  # setting a style costs a layout, even to what it was
            self._hidden, self.visible = hidden, not hidden

    def open(self) -> None:
        """Begin a line, which takes the keys until Enter sends it or Esc drops it."""
        self._field = TextField("", LONGEST_CHAT)
        self.give_way(False)
        self.add_class("-typing")
        self._place_field()
        self.mount(self._field)
        self._field.ask_for_keyboard()
        self.screen.set_focus(self._field, scroll_visible=False)
        self.post_message(self.Changed())

    async def toggle_mute(self) -> None:
        muted = not self.context.settings.muted
        if problem := await self.context.change_settings(muted=muted):
            self._flash(Span(self.context.describe(problem), "danger"))
        else:
            silenced = "tap.muted" if self.context.tapping else "chat.muted"
            self._flash(Span(self.say(silenced if muted else "chat.unmuted"), "dim"))
        self.post_message(self.Changed())

    def action_cancel(self) -> None:
        if field := self._field:
            self._field, field.display = None, False
            if self.screen.focused is field:
                self.screen.set_focus(next(iter(self.screen.focus_chain), None), False)
            self.remove_class("-typing")
            field.release_keyboard()
            field.remove()
            self.post_message(self.Changed())

    def on_input_changed(self) -> None:
        self.repaint()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._send(event.value)

    def point(self, target: object, clicked: bool) -> None:
        if clicked and target == _SEND and self._field:
            self._send(self._field.value)
        elif clicked and target == _CANCEL:
            self.action_cancel()

    def _send(self, text: str) -> None:
        self.action_cancel()
        if text.strip():
            self._show_refusal(self._room.say(text))

    def on_input_blurred(self, event: Input.Blurred) -> None:
        if event.input is self._field and self.screen.focused is not self._field:
            self.action_cancel()

    def on_resize(self) -> None:
        self._place_field()

    def paint(self, canvas: Canvas, state: StatusLine) -> None:
        if self.context.small and self.typing:
            self._paint_typing(canvas)
        elif self.context.small:
            words = "".join(span.text for span in state.line)
            text = " · ".join(filter(None, (state.aside, words)))
            pen = state.line[0].pen if state.line else "dim"
            draw_prose(canvas, canvas.region.shrink((0, 1, 0, 1)), text, pen, self.page)
        else:
            self._paint_line(canvas, state)
        if self._field:
            row, count = _FIELD_ROW * self.context.small, counter(self._field.value)
            canvas.line(canvas.width - 1 - width_of([count]), row, [count])

    def _paint_typing(self, canvas: Canvas) -> None:
        area = canvas.region.shrink((0, 1, 0, 1))
        canvas.fill(Region(0, 0, canvas.width, _FIELD_ROW), "panel")
        if not self.context.settings.muted:
            draw_chat(canvas, area._replace(height=_FIELD_ROW), self._room.view.chat)
        canvas.line(area.x, _FIELD_ROW, self._prompt)
        cancel = Span(self.say("do.cancel").capitalize(), target=_CANCEL)
        send = Span(self.say("do.send").capitalize(), "accent bold", "select", _SEND)
        draw_buttons(canvas, area.shrink((_FIELD_ROW + 1, 0, 0, 0)), (cancel, send))

    def _paint_line(self, canvas: Canvas, state: StatusLine) -> None:
        end = canvas.line(_margin(canvas.width), 0, state.line, canvas.width - 1)
        if end + 2 <= (x := canvas.width - 1 - cell_len(state.aside)):
            canvas.text(x, 0, state.aside, "dim")

    @property
    def _prompt(self) -> Line:
        return (Span(f"{self.say('chat.prompt')} ", "accent bold"),)

    def _place_field(self) -> None:
        if self._field:
            width = self.app.size.width
            left = _margin(width) + width_of(self._prompt)
            row = _FIELD_ROW if self.context.small else 0
            self._field.cover(Region(left, row, max(width - left - _COUNTER_WIDTH, 1), 1))

    @work()
    async def _show_refusal(self, reply: Reply) -> None:
        if refusal := await asyncio.shield(reply):  # the line is said even if the screen closes
            self._flash(Span(self.context.describe(refusal), "danger"))
            self.post_message(self.Changed())

    def _flash(self, *spans: Span) -> None:
        if self._fading:
            self._fading.stop()
        self._news, self._fading = spans, self.set_timer(_READING_SECONDS, self._fade)

    def _fade(self) -> None:
        self._news = ()
        self.post_message(self.Changed())


def _margin(width: int) -> int:
    return 1 if width < 118 else 3
