"""A list of things to choose, values to step through, and text to type."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.message import Message

from ddd_tui.engine.notation import printable
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Line, Span, fit, width_of
from ddd_tui.ui.in_order import run_own_binding
from ddd_tui.ui.widgets.painted import Painted

_VALUE_WIDTH = 20
_ABOUT_WIDTH = 76
_TALLEST = 30  # lists are centred as if this tall, so that none jumps when it grows


class Item(NamedTuple):
    """With `value` it is stepped through, with `text` it is typed in, and otherwise chosen."""

    id: str
    label: str
    about: str = ""
    value: str | None = None
    text: str | None = None
    badge: Line = ()
    """Shown after the label."""
    shortcut: str = ""
    opens: bool = False
    """Whether Enter chooses it, although it has a value."""
    enabled: bool = True


class Listing(NamedTuple):
    items: tuple[Item, ...]
    cursor: int = 0
    problem: str = ""


class Arrow(NamedTuple):
    row: int
    step: int


class Menu(Painted[Listing], can_focus=True):
    """The screen owns the values: it hears what was done, and offers the items again."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "move(-1)", id="menu.previous"),
        Binding("down,tab", "move(1)", id="menu.next"),
        Binding("left", "step(-1)", id="menu.less"),
        Binding("right", "step(1)", id="menu.more"),
        Binding("enter,space", "choose", id="menu.choose"),
    ]

    @dataclass
    class Chosen(Message):
        id: str

    @dataclass
    class Stepped(Message):
        id: str
        step: int

    @dataclass
    class Typed(Message):
        id: str
        text: str

    def __init__(self, width: int = 56, longest_text: int = 0) -> None:
        super().__init__()
        self._width = width
        self._longest_text = longest_text
        self.listing = Listing(())

    @property
    def current(self) -> Item | None:
        items, cursor, _ = self.listing
        return items[cursor] if items else None

    def offer(self, items: list[Item], at: str | None = None, problem: str = "") -> None:
        """The cursor stays on its item, unless `at` names another. A problem stays until a move."""
        wanted = at or (self.current and self.current.id)
        cursor = next((row for row, item in enumerate(items) if item.id == wanted), 0)
        self._list(Listing(tuple(items), cursor, problem or self.listing.problem))

    def action_move(self, step: int) -> None:
        items, cursor, _ = self.listing
        if items:
            self._list(Listing(items, (cursor + step) % len(items)))

    def action_step(self, step: int) -> None:
        if self.current and self.current.value is not None:
            self.post_message(self.Stepped(self.current.id, step))

    def action_choose(self) -> None:
        item = self.current
        # People press Enter to begin typing, and what they type next must not reach another row.
        if item is None or not item.enabled or item.text == "":
            return
        if item.value is not None and not item.opens:
            self.action_step(1)
        elif item.text is not None and not item.opens:
            self.action_move(1)
        else:
            self.post_message(self.Chosen(item.id))

    async def on_key(self, event: events.Key) -> None:
        item, letter = self.current, event.character if event.is_printable else None
        shortcuts = [other.shortcut for other in self.listing.items]
        if item and item.text is not None and (letter or event.key == "backspace"):
            event.stop()
            self._type(item.text + letter if letter else item.text[:-1])
        elif letter and letter.lower() in shortcuts:
            event.stop()
            self.point(shortcuts.index(letter.lower()), clicked=True)
        else:
            await run_own_binding(self, event)

    def on_paste(self, event: events.Paste) -> None:
        if self.current and self.current.text is not None:
            self._type(self.current.text + printable(event.text[: self._longest_text]))

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-(self.listing.cursor > 0))

    def on_mouse_scroll_down(self) -> None:
        self.action_move(self.listing.cursor < len(self.listing.items) - 1)

    def point(self, target: object, clicked: bool) -> None:
        row = target.row if isinstance(target, Arrow) else target
        if not isinstance(row, int):
            return
        if row != self.listing.cursor:
            self._list(Listing(self.listing.items, row))
        if clicked and isinstance(target, Arrow):
            self.action_step(target.step)
        elif clicked and self.listing.items[row].text is None:
            self.action_choose()

    def paint(self, canvas: Canvas, state: Listing) -> None:
        items, cursor, problem = state
        below = 4 if problem else 3
        room = max(canvas.height - below, 1)
        pitch = 2 if len(items) * 2 + 1 <= room else 1
        shown = min(len(items), room)
        padding = int(shown * pitch - pitch + 3 <= room)
        height = (shown - 1) * pitch + 1 + 2 * padding
        width = min(self._width, canvas.width - 2)
        panel = Region(
            (canvas.width - width) // 2,
            min(room - height, max((canvas.height - _TALLEST) // 2, 1)),
            width,
            height,
        )
        canvas.fill(panel, "panel")
        first = cursor // max(shown, 1) * shown  # a page at a time, so rows stay under the mouse
        for offset, item in enumerate(items[first : first + shown]):
            line = Region(panel.x, panel.y + padding + offset * pitch, width, 1)
            self._paint_item(canvas, line, item, first + offset, first + offset == cursor)
        if first:
            canvas.text(panel.right + 1, panel.y, "▲", "dim")
        if first + shown < len(items):
            canvas.text(panel.right + 1, panel.bottom - 1, "▼", "dim")
        top = panel.bottom + (not problem or canvas.height - panel.bottom > below)
        about = Region((canvas.width - _ABOUT_WIDTH) // 2, top, _ABOUT_WIDTH, canvas.height - top)
        text = problem or (items[cursor].about if items else "")
        canvas.paragraph(about, text, "danger" if problem else "dim", centre=True)

    def _paint_item(self, canvas: Canvas, line: Region, item: Item, row: int, here: bool) -> None:
        canvas.target(line, row)
        if here:
            canvas.fill(line, "select")
            canvas.text(line.x + 1, line.y, "▶", "accent bold")
        pen = "dim" if not item.enabled else "accent bold" if here else "text"
        tail = self._tail(item, row, here)
        edge = line.right - 2 - width_of(tail)
        canvas.line(edge, line.y, tail)
        edge -= width_of(item.badge) + 1
        canvas.line(edge, line.y, item.badge)
        canvas.line(line.x + 3, line.y, [Span(item.label, pen)], edge - 1)

    def _tail(self, item: Item, row: int, here: bool) -> Line:
        arrows = "accent" if here else "faint"
        if item.value is not None:
            return (
                Span(" ◀ ", arrows, target=Arrow(row, -1)),
                Span(fit(item.value, _VALUE_WIDTH).center(_VALUE_WIDTH)),
                Span(" ▶ ", arrows, target=Arrow(row, 1)),
            )
        if item.text is not None:
            typed = Span(f" {item.text}{'_' if here else ''}", "text", "page")
            room = max(_VALUE_WIDTH, self._longest_text) + 6 - width_of([typed])
            invitation = f" {self.say('menu.type_here')}" if here and not item.text else ""
            return (typed, Span(invitation.ljust(room), "dim", "page"))
        return (Span(item.shortcut, "accent" if here else "dim"),)

    def _type(self, text: str) -> None:
        items, cursor, _ = self.listing
        item = items[cursor]._replace(text=text[: self._longest_text])
        # Shown at once, so that the next key builds on it before the screen has answered.
        self._list(Listing((*items[:cursor], item, *items[cursor + 1 :]), cursor))
        self.post_message(self.Typed(item.id, item.text or ""))

    def _list(self, listing: Listing) -> None:
        self.listing = listing
        self.show(listing)
