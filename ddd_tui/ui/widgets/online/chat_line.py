"""One line in which a room's chat is read and typed."""

from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual.geometry import Region

from ddd_tui.bus.room_view import LONGEST_CHAT
from ddd_tui.pages.blocks.club import TableTalk
from ddd_tui.pages.blocks.common import Phrase
from ddd_tui.runtime.timers import OneShotTimer
from ddd_tui.ui.drawing.buttons import draw_buttons
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.pages import draw_prose
from ddd_tui.ui.drawing.text import Line, Span, span_of, width_of
from ddd_tui.ui.keys import KeyHint
from ddd_tui.ui.widgets.online.chat_log import draw_chat
from ddd_tui.ui.widgets.painted import Painted

if TYPE_CHECKING:
    from ddd_tui.ui.widgets.text_field import TextField

_READING_SECONDS = 12
_FIELD_ROW = 6  # on a small screen: under the last lines of chat, and above a phone's keyboard
_COUNTER_WIDTH = 7


class ChatLine(Painted[TableTalk]):
    """Shows what is being typed, or what was just said, or else the room's status.

    On a small screen it goes to the top for typing, with the last lines and its own buttons.
    """

    def __init__(self) -> None:
        super().__init__()
        self.field: TextField | None = None
        self._urgent: Phrase | None = None
        self._news: Line = ()
        self._fading = OneShotTimer()
        self._hidden = False

    @property
    def line(self) -> Line:
        """What it shows while nothing is being typed."""
        talk = self.state
        if self._urgent or not talk:
            return (span_of(self._urgent),) if self._urgent else ()
        status = talk.status or (Phrase(talk.way_back, "dim") if talk.way_back else None)
        return self._news or ((span_of(status),) if status else ())

    def show_urgent(self, state: TableTalk, urgent: Phrase | None) -> None:
        """With words that not even a new line of chat may hide."""
        if urgent != self._urgent:
            self._urgent, self.state = urgent, None
        self.show(state)

    def show(self, state: TableTalk) -> None:
        """Somebody who comes back is shown the last line, and how many more they have missed."""
        room, number = self.context.heard
        said = [each for each in state.lines if each.number > number * (room == state.room)]
        if said:
            self.context.heard = (state.room, said[-1].number)
            more = Span(f" (+{len(said) - 1})" * (room != state.room and len(said) > 1), "dim")
            self._news = (Span(f"{said[-1].name}: ", "good bold"), Span(said[-1].text), more)
            self._fading.set(_READING_SECONDS, self._fade)
        elif self.context.settings.muted:
            self._news = ()
        super().show(state)

    def reset(self) -> None:
        self.close()
        self._fading.cancel()
        self._news, self._urgent = (), None
        super().reset()

    def on_unmount(self) -> None:
        self._fading.cancel()

    def give_way(self, wanted: bool) -> None:
        """Let what is under the line show, unless somebody is typing."""
        hidden = wanted and not self.field
        if hidden != self._hidden:  # setting a style costs a layout, even to what it was
            self._hidden, self.visible = hidden, not hidden

    async def open(self) -> None:
        """Begin a line, which takes the keys until it is closed."""
        from ddd_tui.ui.widgets.text_field import TextField

        self.field = TextField("", LONGEST_CHAT)
        self.give_way(False)
        self.add_class("-typing")
        self.on_resize()
        self.field.open_in(self)
        self.repaint()

    def close(self) -> str:
        """Gives what was typed."""
        field, self.field = self.field, None
        if not field:
            return ""
        field.close()
        self.remove_class("-typing")
        self.repaint()
        return field.value

    def on_resize(self) -> None:
        if self.field:
            width = self.app.size.width
            left = _margin(width) + width_of(self._prompt)
            row = _FIELD_ROW if self.context.small else 0
            self.field.cover(Region(left, row, max(width - left - _COUNTER_WIDTH, 1), 1))

    def paint(self, canvas: Canvas, state: TableTalk) -> None:
        line, aside = (self._prompt, "") if self.field else (self.line, state.aside)
        if self.context.small and self.field:
            self._paint_typing(canvas, state)
        elif self.context.small:
            text = " · ".join(filter(None, (aside, "".join(span.text for span in line))))
            area = canvas.region.shrink((0, 1, 0, 1))
            draw_prose(canvas, area, text, line[0].pen if line else "dim", self.page)
        else:
            end = canvas.line(_margin(canvas.width), 0, line, canvas.width - 1)
            if end + 2 <= (x := canvas.width - 1 - cell_len(aside)):
                canvas.text(x, 0, aside, "dim")
        if self.field:
            used = len(self.field.value)
            count = Span(f"{used}/{LONGEST_CHAT}", "dim" if used < LONGEST_CHAT else "danger")
            canvas.line(
                canvas.width - 1 - width_of([count]), _FIELD_ROW * self.context.small, [count]
            )

    def _paint_typing(self, canvas: Canvas, state: TableTalk) -> None:
        area = canvas.region.shrink((0, 1, 0, 1))
        canvas.fill(Region(0, 0, canvas.width, _FIELD_ROW), "panel")
        draw_chat(canvas, area._replace(height=_FIELD_ROW), self.say, state.lines)
        canvas.line(area.x, _FIELD_ROW, self._prompt)
        cancel, send = KeyHint("esc", "cancel", "escape"), KeyHint("enter", "send", "enter")
        buttons = (
            Span(cancel.label(self.say), target=cancel),
            Span(send.label(self.say), "accent bold", "select", send),
        )
        draw_buttons(canvas, area.shrink((_FIELD_ROW + 1, 0, 0, 0)), buttons)

    @property
    def _prompt(self) -> Line:
        return (Span(f"{self.say('chat.prompt')} ", "accent bold"),)

    def _fade(self) -> None:
        self._news = ()
        self.repaint()
        self.context.outdate()


def _margin(width: int) -> int:
    return 1 if width < 118 else 3
