"""A list of things to choose, values to step through, and text to type."""

from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Input

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.widgets.menu.cards import draw_cards, draw_typing
from ddd_tui.ui.widgets.menu.items import CANCEL, FIELD, SUBMIT, Arrow, Item, Listing, Peek
from ddd_tui.ui.widgets.menu.rows import RowStyle, draw_rows
from ddd_tui.ui.widgets.painted import Painted
from ddd_tui.ui.widgets.text_field import TextField

_LEAVE_GROUP = "leave group"
_TYPING = "-typing"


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
        Binding("escape", "back", id="menu.back"),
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
        self._group: str | None = None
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
        if any(item.id == at for item in items):
            self._group = None
        wanted = at or (self.current and self.current.id)
        if members := next((item.items for item in items if item.id == self._group), ()):
            items = [*members, Item(_LEAVE_GROUP, self.say("menu.back"))]
        else:
            self._group = None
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

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Esc is the screen's, unless there is a group or a phone's keyboard to leave."""
        return action != "back" or self._group is not None or self._fills_screen

    def action_back(self) -> None:
        if self._fills_screen:
            self.end_typing()
        else:
            self._show_group(None, at=self._group)

    def action_move(self, step: int) -> None:
        items, cursor, _ = self.listing
        if items:
            self._list(Listing(items, (cursor + step) % len(items)))
        if self._field and step:
            self._field.ask_for_keyboard()

    def action_step(self, step: int) -> None:
        if self.current and self.current.value is not None:
            self.post_message(self.Stepped(self.current.id, step))

    def action_choose(self) -> None:
        item = self.current
        # People press Enter to begin typing, and what they type next must not reach another row.
        if item is None or not item.enabled or item.text == "":
            return
        if item.items:
            self._show_group(item.id)
        elif item.id == _LEAVE_GROUP:
            self.action_back()
        elif item.value is not None and not (item.opens or self._form):
            self.action_step(1)
        elif item.text is not None and not item.opens:
            self.action_move(1)
        else:
            self._list(self.listing._replace(problem=""))  # it was about an earlier choice
            self.post_message(self.Chosen(item.id, item.text or ""))

    def on_key(self, event: events.Key) -> None:
        everything = (each for item in self._offered for each in (item, *item.items))
        shortcut = event.character and event.character.lower()
        if item := next((item for item in everything if item.shortcut == shortcut), None):
            event.stop()
            listed = [each.id for each in self.listing.items]
            if item.id in listed:
                self._move_to(listed.index(item.id))
                self.action_choose()
            elif item.enabled:
                self.post_message(self.Chosen(item.id))

    def on_input_changed(self, event: Input.Changed) -> None:
        item = self.current
        if item and event.input is self._field and event.value != item.text:
            self._typed[item.id] = event.value
            self.listing = self.listing._replace(problem="")
            self.offer(self._offered)
            self.post_message(self.Typed(item.id, event.value))

    def on_input_submitted(self) -> None:
        if self.current and self.current.text:
            self._finish_typing(submit=True)

    def on_text_field_clicked(self) -> None:
        self.begin_typing()

    def on_focus(self) -> None:
        self._place_field()

    def on_resize(self) -> None:
        self._place_field()

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-(self.listing.cursor > 0))

    def on_mouse_scroll_down(self) -> None:
        self.action_move(self.listing.cursor < len(self.listing.items) - 1)

    def point(self, target: object, clicked: bool) -> None:
        if clicked and target in (SUBMIT, CANCEL):
            self._finish_typing(submit=target == SUBMIT)
        elif isinstance(target, Peek) and clicked:
            self._move_to(target.row)
        elif isinstance(target, Arrow):
            self._move_to(target.row)
            if clicked:
                self.action_step(target.step)
        elif isinstance(target, int) and not self._fills_screen:
            was_current = target == self.listing.cursor
            self._move_to(target)
            if clicked:
                self._click(self.listing.items[target], was_current or not self.context.tapping)

    def paint(self, canvas: Canvas, state: Listing) -> None:
        if not self.context.small:
            self.paint_rows(
                canvas, state, RowStyle(self._width, self._longest_text, self.context.touch)
            )
        elif self._fills_screen and state.items:
            cancel = Span(self.say("menu.cancel"), "text", target=CANCEL)
            done = Span(self.say("seat.done"), "accent bold", target=SUBMIT)
            buttons = (cancel, done) if state.items[state.cursor].opens else (done,)
            draw_typing(canvas, state, buttons, self.page)
        else:
            draw_cards(canvas, state, self.page)

    def paint_rows(self, canvas: Canvas, listing: Listing, style: RowStyle) -> None:
        """Its picture in a window of full width."""
        draw_rows(canvas, listing, style, self.page)

    @property
    def _fills_screen(self) -> bool:
        return self.has_class(_TYPING) and self.context.small

    def _click(self, item: Item, seen: bool) -> None:
        """A row that a tap has only just reached is not `seen`, and shows its description first."""
        if item.text is not None:
            self.begin_typing()
        elif item.value is not None and not item.opens:
            if seen:
                self.action_step(1)
        elif seen or not item.two_taps:
            self.action_choose()

    def _move_to(self, row: int) -> None:
        if row != self.listing.cursor:
            self._list(Listing(self.listing.items, row))

    def _show_group(self, id_: str | None, at: str | None = None) -> None:
        self._group, self.listing = id_, Listing(())
        self.offer(self._offered, at)

    def _list(self, listing: Listing) -> None:
        self.listing = listing
        self.show(listing._replace(problem=listing.problem or self._warning))
        self._place_field()

    # The text field

    def begin_typing(self) -> None:
        """Raise a phone's keyboard for the current item, if it is a text. A tap on it does this."""
        if self._field:
            self._field.ask_for_keyboard()
            self._set_typing(True)

    def end_typing(self) -> None:
        """Put a phone's keyboard away, and list all the items again."""
        if self._field:
            self._field.release_keyboard()
        self._set_typing(False)

    def _finish_typing(self, *, submit: bool) -> None:
        item = self.current
        self.end_typing()
        if submit:
            self.action_choose()
        elif item:
            self.forget_typing(item.id)

    def _set_typing(self, typing: bool) -> None:
        if typing != self.has_class(_TYPING):
            self.set_class(typing, _TYPING)
            self.repaint()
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
        if region := self.canvas.region_of(FIELD):
            self._field.cover(region)
        if self.screen.focused is self:
            self.screen.set_focus(self._field, scroll_visible=False)

    def _remove_field(self) -> None:
        if field := self._field:
            field.release_keyboard()
            self._field = None
            self.remove_class(_TYPING)
            self.repaint()
            if self.screen.focused is field:
                self.screen.set_focus(self, scroll_visible=False)
            field.remove()
