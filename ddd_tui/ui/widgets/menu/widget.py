"""A list of things to choose, values to step through, and text to type."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ddd_tui.bus.room_view import LONGEST_CHAT
from ddd_tui.config.keys import SHORTCUTS
from ddd_tui.pages.blocks.common import Choices, Item
from ddd_tui.pages.view import Action, Focus, Notice
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.widgets.menu.cards import draw_cards, draw_typing
from ddd_tui.ui.widgets.menu.entries import (
    CANCEL,
    FIELD,
    SUBMIT,
    Arrow,
    Entry,
    Listing,
    Memory,
    Peek,
)
from ddd_tui.ui.widgets.menu.rows import RowStyle, draw_rows, row_width
from ddd_tui.ui.widgets.painted import Painted

if TYPE_CHECKING:
    from ddd_tui.ui.widgets.text_field import TextField

_LEAVE_GROUP = "leave group"
_TYPING = "-typing"
_WIDTHS = (36, 42, 60, 64, 76)
_WIDEST_FIELD = 50


class Menu(Painted[Listing]):
    """A page's choices, with a cursor. Each method for an input gives the action, if there is one.

    While the cursor is on a text, a `TextField` lies over it.
    """

    def __init__(self) -> None:
        super().__init__()
        self.choices = Choices(())
        self.listing = Listing(())
        self.field: TextField | None = None
        self._memory = Memory()
        self._style = RowStyle(0, 0)
        self._listed: object = None

    @property
    def current(self) -> Item | None:
        entries, cursor, _ = self.listing
        return entries[cursor].item if entries else None

    @property
    def has_options(self) -> bool:
        return any(item.options for item in self.choices.items)

    def offer(
        self, choices: Choices, memory: Memory, focus: Focus | None, notice: Notice | None
    ) -> None:
        """The cursor stays on its item, unless there is a new `focus`."""
        self.choices, self._memory = choices, memory
        memory.notice = notice or memory.notice
        is_new = focus is not None and focus is not memory.focus
        if focus and is_new:
            memory.focus, memory.at = focus, focus.id
            memory.group = (
                None if any(item.id == focus.id for item in choices.items) else memory.group
            )
        self._list()
        if focus and is_new and focus.typing:
            self.begin_typing()

    def reset(self) -> None:
        self._remove_field()
        self.choices, self.listing, self._memory, self._listed = (
            Choices(()),
            Listing(()),
            Memory(),
            None,
        )
        super().reset()

    # Input

    def move(self, step: int, *, wrap: bool = True) -> None:
        entries, cursor, _ = self.listing
        row = (
            (cursor + step) % len(entries) if wrap else min(max(cursor + step, 0), len(entries) - 1)
        )
        self._move_to(row)

    def step(self, step: int) -> Action | None:
        item = self.current
        if not (item and item.options):
            return None
        return Action(item.id, str((item.chosen + step) % len(item.options)))

    def choose(self) -> Action | None:
        """In a form, Enter on a value leaves it as it is, and confirms the whole."""
        entries, cursor, _ = self.listing
        item, text = entries[cursor].item, entries[cursor].text
        # People press Enter to begin typing, and what they type next must not reach another row.
        if not item.enabled or text == "":
            return None
        self._memory.notice = None  # it was about an earlier choice
        self.end_typing()
        if item.items:
            self._show_group(item.id, at="")
        elif item.id == _LEAVE_GROUP:
            self.back()
        elif item.options and not item.opens:
            return Action(self.choices.submits) if self.choices.submits else self.step(1)
        else:
            return Action(item.also[0].id, item.id) if item.also else Action(item.id, text or "")
        return None

    def back(self) -> bool:
        """Leave a group or a phone's keyboard, and say whether there was one."""
        if self._fills_screen:
            self.end_typing()
        elif group := self._memory.group:
            self._show_group(None, at=group)
        else:
            return False
        return True

    def shortcut(self, key: str) -> Action | None:
        """Those of a group's items work from outside it too."""
        item = next((each for each in self.choices.every() if SHORTCUTS.get(each.id) == key), None)
        if not (item and self._has_shortcuts):
            return None
        listed = [entry.item.id for entry in self.listing.items]
        if item.id not in listed:
            return Action(item.id)
        self._move_to(listed.index(item.id))
        return self.choose()

    def take_text(self) -> Action | None:
        """Note what is in the field."""
        entries, cursor, _ = self.listing
        if not self.field or self.field.value == entries[cursor].text:
            return None
        item, text = entries[cursor].item, self.field.value
        self._memory.typed[item.id], self._memory.notice = text, None
        self._list()
        return Action(item.id, text, typing=True) if item.live else None

    def point(self, target: object, clicked: bool) -> Action | None:
        if clicked and target in (SUBMIT, CANCEL):
            return self._finish_typing(submit=target == SUBMIT)
        if isinstance(target, Peek) and clicked:
            self._move_to(target.row)
        elif isinstance(target, Arrow):
            self._move_to(target.row)
            return self.step(target.step) if clicked else None
        elif isinstance(target, int) and not self._fills_screen:
            seen = target == self.listing.cursor or not self.context.small
            self._move_to(target)
            return self._click(self.listing.items[target].item, seen) if clicked else None
        return None

    def _click(self, item: Item, seen: bool) -> Action | None:
        """A row that a tap has only just reached is not `seen`, and shows its description first."""
        if item.text is not None:
            self.begin_typing()
            return None
        if item.options and not item.opens:
            return self.step(1) if seen else None
        return self.choose() if seen or not item.also else None

    # Drawing

    def on_resize(self) -> None:
        self._place_field()

    def paint(self, canvas: Canvas, state: Listing) -> None:
        if not self.context.small:
            self.paint_rows(canvas, state, self._style)
        elif self._fills_screen and state.items:
            cancel = Span(self.say("menu.cancel"), "text", target=CANCEL)
            done = Span(self.say("seat.done"), "accent bold", target=SUBMIT)
            buttons = (done,) if state.items[state.cursor].item.live else (cancel, done)
            draw_typing(canvas, state, buttons, self.page)
        else:
            draw_cards(canvas, state, self.page)

    def paint_rows(self, canvas: Canvas, listing: Listing, style: RowStyle) -> None:
        """Its picture in a window of full width."""
        draw_rows(canvas, listing, style, self.page)

    def items(self) -> Sequence[Item]:
        """Those of the page, or of the group that is open, as they are listed."""
        group = next((item for item in self.choices.items if item.id == self._memory.group), None)
        self._memory.group = group and group.id
        return (
            (*group.items, Item(_LEAVE_GROUP, self.say("menu.back")))
            if group
            else self.choices.items
        )

    @property
    def _fills_screen(self) -> bool:
        return self.has_class(_TYPING) and self.context.small

    @property
    def _has_shortcuts(self) -> bool:
        """A list of games has keys of its own."""
        return not self.choices.items[-1].also

    def _move_to(self, row: int) -> None:
        if row != self.listing.cursor or self._memory.notice:
            self._memory.at, self._memory.notice = self.listing.items[row].item.id, None
            self._list()

    def _show_group(self, id_: str | None, at: str) -> None:
        self._memory.group, self._memory.at, self._memory.notice = id_, at, None
        self._list()

    def _list(self) -> None:
        memory, small, entries = self._memory, self.context.small, self.listing.items
        source = (self.choices, memory.group, small, dict(memory.typed))
        if source != self._listed:  # a long list is not gone through for each step of the cursor
            self._listed = source
            entries = tuple(self._entry(item) for item in self.items())
            self._style, self.state = self._row_style(), None
        cursor = next((row for row, entry in enumerate(entries) if entry.item.id == memory.at), 0)
        memory.at = entries[cursor].item.id
        warning = Notice((self.choices.warning,)) if self.choices.warning else None
        self.listing = Listing(entries, cursor, memory.notice or warning)
        self.show(self.listing)
        self._place_field()

    def _entry(self, item: Item) -> Entry:
        entry = Entry.of(item, small=self.context.small, has_shortcuts=self._has_shortcuts)
        if item.text is None:
            return entry
        text = self._memory.typed.get(item.id, item.text)
        return entry._replace(text=text, about=item.about or f"{len(text)}/{item.longest}")

    def _row_style(self) -> RowStyle:
        """As narrow as all its rows allow, those in groups too, so that it never jumps."""
        items = list(self.choices.every())
        field = max((item.longest for item in items if item.longest <= LONGEST_CHAT), default=0)
        field = min(field, _WIDEST_FIELD)
        entries = (Entry.of(item, small=False) for item in items)
        least = 64 if self.choices.submits else 36 if self.screen.has_class("-logo") else 42
        need = (
            76
            if items[-1].also or self.choices.empty
            else max(least, *(row_width(each, field) for each in entries))
        )
        return RowStyle(next((width for width in _WIDTHS if width >= need), 76), field)

    # The text field

    def begin_typing(self) -> None:
        """On a small screen, the current item then has it all, if it is a text."""
        if self.field:
            self._set_typing(True)

    def end_typing(self) -> None:
        """List all the items again."""
        self._set_typing(False)

    def _finish_typing(self, *, submit: bool) -> Action | None:
        self.end_typing()
        if submit:
            return self.choose()
        self._memory.typed.pop(self._memory.at, None)
        self._list()
        return None

    def _set_typing(self, typing: bool) -> None:
        if typing != self.has_class(_TYPING):
            self.set_class(typing, _TYPING)
            self.repaint()
            self._place_field()

    def _place_field(self) -> None:
        """Keep a text field over the current item if that is a text, and otherwise have none."""
        entries, cursor, _ = self.listing
        item, text = self.current, entries[cursor].text if entries else None
        if self.field and not (item and (item.id, text) == (self.field.name, self.field.value)):
            self._remove_field()
        if item is None or text is None or not self.is_attached:
            return
        if self.field is None:
            from ddd_tui.ui.widgets.text_field import TextField  # few pages have one

            self.field = TextField(text, item.longest, f" {self.say('menu.type_here')}", item.id)
            self.field.open_in(self)
        if region := self.canvas.region_of(FIELD):
            self.field.cover(region)

    def _remove_field(self) -> None:
        if field := self.field:
            self.field = None
            field.close()
            self.remove_class(_TYPING)
            self.repaint()
