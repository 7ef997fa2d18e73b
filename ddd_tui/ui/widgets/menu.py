"""A list of things to choose, values to step through, and text to type."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.message import Message
from textual.widgets import Input

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Line, Span, fit, pad, width_of
from ddd_tui.ui.widgets.painted import Painted
from ddd_tui.ui.widgets.text_field import TextField

_FIELD = "field"  # the canvas's target for where the text field lies
_VALUE_WIDTH = 20
_ABOUT_WIDTH = 76
_TALLEST = 30  # lists are centred as if this tall, so that none jumps when it grows


class Item(NamedTuple):
    """A menu's row. With `value` it is stepped through, with `text` typed in, or else chosen."""

    id: str
    label: str
    about: str = ""
    value: str | None = None
    text: str | None = None
    """What its field holds until something is typed."""
    longest: int = 0
    """How much can be typed, if that is more than the field shows."""
    badge: Line = ()
    """Shown after the label."""
    shortcut: str = ""
    opens: bool = False
    """Whether Enter chooses it, although it has a value."""
    enabled: bool = True


class Listing(NamedTuple):
    """What a menu shows. A problem takes the place of the line about the current item."""

    items: tuple[Item, ...]
    cursor: int = 0
    problem: str = ""


class Arrow(NamedTuple):
    """The mouse's target for stepping a row's value."""

    row: int
    step: int


class Menu(Painted[Listing], can_focus=True):
    """Rows with a cursor. Its screen owns the values: it hears of a step, and offers new items.

    The menu keeps what is typed. While the cursor is on a text, a `TextField` lies over it.
    In a `form`, Enter on a value leaves it as it is and chooses its row, to confirm the whole.
    """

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
        text: str = ""

    @dataclass
    class Stepped(Message):
        id: str
        step: int

    @dataclass
    class Typed(Message):
        id: str
        text: str

    def __init__(self, width: int = 56, longest_text: int = 0, *, form: bool = False) -> None:
        super().__init__()
        self._form = form
        self._width = width
        self._longest_text = longest_text
        self._offered: list[Item] = []
        self._typed: dict[str, str] = {}
        self._field: TextField | None = None
        self._warning = ""
        self.listing = Listing(())

    @property
    def current(self) -> Item | None:
        items, cursor, _ = self.listing
        return items[cursor] if items else None

    def offer(self, items: list[Item], at: str | None = None) -> None:
        """Show these items. The cursor stays on its own, unless `at` names another."""
        self._offered = items
        wanted = at or (self.current and self.current.id)
        cursor = next((row for row, item in enumerate(items) if item.id == wanted), 0)
        shown = (i._replace(text=self._typed[i.id]) if i.id in self._typed else i for i in items)
        self._list(Listing(tuple(shown), cursor, self.listing.problem))

    def add_problem(self, text: str) -> None:
        """Show a text under the items, after any that is there, until the cursor moves."""
        if text not in self.listing.problem:
            self._list(self.listing._replace(problem=f"{self.listing.problem} {text}".strip()))

    def warn(self, text: str) -> None:
        """Show a text under the items wherever the cursor is, until another replaces it."""
        if text != self._warning:
            self._warning = text
            self._list(self.listing._replace(problem=""))

    def forget_typing(self, *ids: str) -> None:
        """Put back the offered text of these items, or of all if none is named."""
        for id_ in ids or tuple(self._typed):
            self._typed.pop(id_, None)
        self._remove_field()
        self.offer(self._offered)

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
        if item.value is not None and not (item.opens or self._form):
            self.action_step(1)
        elif item.text is not None and not item.opens:
            self.action_move(1)
        else:
            self._list(self.listing._replace(problem=""))  # it was about an earlier choice
            self.post_message(self.Chosen(item.id, item.text or ""))

    def on_key(self, event: events.Key) -> None:
        shortcuts = [item.shortcut for item in self.listing.items]
        if event.character and event.character.lower() in shortcuts:
            event.stop()
            self.point(shortcuts.index(event.character.lower()), clicked=True)

    def on_input_changed(self, event: Input.Changed) -> None:
        item = self.current
        if item and event.input is self._field and event.value != item.text:
            self._typed[item.id] = event.value
            self.listing = self.listing._replace(problem="")
            self.offer(self._offered)
            self.post_message(self.Typed(item.id, event.value))

    def on_input_submitted(self) -> None:
        self.action_choose()

    def on_focus(self) -> None:
        self._place_field()

    def on_resize(self) -> None:
        self._place_field()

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
        item = self.listing.items[row]
        if clicked and isinstance(target, Arrow):
            self.action_step(target.step)
        elif clicked and item.value is not None and not item.opens:
            self.action_step(1)
        elif clicked and item.text is None:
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
        if here and item.text is not None:
            canvas.target(Region(edge + 1, line.y, width_of(tail) - 1, 1), _FIELD)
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
            width = max(_VALUE_WIDTH, self._longest_text) + 6
            return (Span(pad(f" {item.text}", width), "text", "page"),)
        return (Span(item.shortcut, "accent" if here else "dim"),)

    def _list(self, listing: Listing) -> None:
        self.listing = listing
        self.show(listing._replace(problem=listing.problem or self._warning))
        self._place_field()

    def _place_field(self) -> None:
        """Keep a text field over the current item if that is a text, and otherwise have none."""
        item = self.current
        if self._field and not (item and item.id == self._field.name):
            self._remove_field()
        if item is None or item.text is None or not self.is_attached:
            return
        if self._field is None:
            invitation = f" {self.say('menu.type_here')}"
            longest = item.longest or self._longest_text
            self._field = TextField(item.text, longest, invitation, name=item.id)
            self.mount(self._field)
        if region := self.canvas.region_of(_FIELD):
            self._field.cover(region)
        if self.screen.focused is self:
            self.screen.set_focus(self._field, scroll_visible=False)

    def _remove_field(self) -> None:
        if field := self._field:
            self._field = None
            if self.screen.focused is field:
                self.screen.set_focus(self, scroll_visible=False)
            field.remove()
