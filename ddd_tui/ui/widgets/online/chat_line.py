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
from ddd_tui.bus.room_client import RoomClient
from ddd_tui.bus.room_view import LONGEST_CHAT
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Line, Span, width_of
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.painted import Painted
from ddd_tui.ui.widgets.text_field import TextField

_READING_SECONDS = 12


class StatusLine(NamedTuple):
    """What the chat's line shows. `aside` stands at the right, if there is room."""

    line: Line = ()
    aside: str = ""


class ChatLine(Painted[StatusLine]):
    """Shows what is being typed, or what was just said, or else the status that it is given.

    It does not read the room's stream: its screen calls `update` after each view.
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
        self._news: Line = ()
        self._fading: Timer | None = None

    @property
    def typing(self) -> bool:
        return self._field is not None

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
        if self.typing:
            self.show(StatusLine(self._prompt))
        else:
            self.show(status._replace(line=self._news) if self._news and not urgent else status)

    def give_way(self, wanted: bool) -> None:
        """Let what is under the line show, unless somebody is typing."""
        hidden = wanted and not self.typing
        if hidden != self._hidden:  # setting a style costs a layout, even to what it was
            self._hidden, self.visible = hidden, not hidden

    def open(self) -> None:
        """Begin a line, which takes the keys until Enter sends it or Esc drops it."""
        self._field = TextField("", LONGEST_CHAT)
        self.give_way(False)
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
            self._flash(Span(self.say("chat.muted" if muted else "chat.unmuted"), "dim"))
        self.post_message(self.Changed())

    def action_cancel(self) -> None:
        if field := self._field:
            self._field, field.display = None, False
            if self.screen.focused is field:
                self.screen.set_focus(next(iter(self.screen.focus_chain), None), False)
            field.release_keyboard()
            field.remove()
            self.post_message(self.Changed())

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.action_cancel()
        if event.value.strip():
            self._show_refusal(self._room.say(event.value))

    def on_input_blurred(self, event: Input.Blurred) -> None:
        if event.input is self._field and self.screen.focused is not self._field:
            self.action_cancel()

    def on_resize(self) -> None:
        self._place_field()

    def paint(self, canvas: Canvas, state: StatusLine) -> None:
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
            self._field.cover(Region(left, 0, max(width - left - 1, 1), 1))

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
