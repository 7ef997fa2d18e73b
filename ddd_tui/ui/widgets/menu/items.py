"""What a menu lists, and the parts of it that can be clicked."""

from typing import NamedTuple

from ddd_tui.ui.drawing.text import Line

# Targets: where the text field lies, and the buttons that end the typing on a small screen.
FIELD, SUBMIT, CANCEL = "field", "submit", "cancel"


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
    two_taps: bool = False
    """Whether a first tap only moves the cursor to it, for the screen's buttons to act on."""
    items: tuple["Item", ...] = ()
    """If it is a group, what choosing it lists. Their shortcuts work from outside it too."""

    def pen(self, current: bool) -> str:
        return "dim" if not self.enabled else "accent bold" if current else "text"


class Listing(NamedTuple):
    """What a menu shows. A problem takes the place of the line about the current item."""

    items: tuple[Item, ...]
    cursor: int = 0
    problem: str = ""

    @property
    def footnote(self) -> tuple[str, str]:
        """The text under the items, and its pen."""
        if self.problem:
            return self.problem, "danger"
        return self.items[self.cursor].about if self.items else "", "dim"


class Arrow(NamedTuple):
    """The target for stepping a row's value."""

    row: int
    step: int


class Peek(NamedTuple):
    """The target for moving the cursor to a row without choosing it: to read of it, or to page."""

    row: int


def group(id_: str, label: str, *items: Item) -> Item:
    """One row that stands for several, and names them in its description."""
    return Item(id_, label, " · ".join(item.label for item in items), items=items)
