"""A page's items as a menu lists them, and the parts of it that can be clicked."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ddd_tui.config.keys import SHORTCUTS
from ddd_tui.pages.blocks.common import Item
from ddd_tui.pages.view import Focus, Notice
from ddd_tui.ui.drawing.dice import markers
from ddd_tui.ui.drawing.text import Line, Span, fit, span_of

# Targets: where the text field lies, and the buttons that end the typing on a small screen.
FIELD, SUBMIT, CANCEL = "field", "submit", "cancel"
_LONGEST_PHRASE = 20


class Entry(NamedTuple):
    """A menu's row. With `value` it is stepped through, with `text` typed in, or else chosen."""

    item: Item
    label: str
    about: str
    value: str | None
    text: str | None
    badge: Line
    """Shown after the label."""
    shortcut: str

    @classmethod
    def of(cls, item: Item, *, small: bool, has_shortcuts: bool = True) -> "Entry":
        """A small screen has room for only the last of several phrases."""
        phrases = item.badge[-1:] if small and item.also else item.badge
        badge = [
            span_of(each._replace(text=f"{fit(each.text, _LONGEST_PHRASE)}  ")) for each in phrases
        ]
        badge[-1:] = (span._replace(text=span.text[:-1]) for span in badge[-1:])
        column = (Span("   "),) * bool(item.also and not small)  # so that results stand in line
        return cls(
            item,
            item.brief if small and item.brief else item.label,
            item.about,
            item.options[item.chosen] if item.options else None,
            item.text,
            (*badge, *(markers(item.colours) or column)),
            SHORTCUTS.get(item.id, "") * (has_shortcuts and item.text is None),
        )

    def pen(self, current: bool) -> str:
        return "dim" if not self.item.enabled else "accent bold" if current else "text"


class Listing(NamedTuple):
    """What a menu shows. A notice takes the place of the line about the current item."""

    items: tuple[Entry, ...]
    cursor: int = 0
    notice: Notice | None = None

    @property
    def footnote(self) -> tuple[str, str]:
        """The text under the items, and its pen."""
        if self.notice:
            return self.notice.text, self.notice.tone
        return self.items[self.cursor].about if self.items else "", "dim"


@dataclass
class Memory:
    """Where the player is in one page's menu. It lasts while the page is covered."""

    at: str = ""
    group: str | None = None
    typed: dict[str, str] = field(default_factory=dict)
    notice: Notice | None = None
    focus: Focus | None = None
    """The last that the page gave."""
    copied: bool = False
    shows_qr: bool = False


class Arrow(NamedTuple):
    """The target for stepping a row's value."""

    row: int
    step: int


class Peek(NamedTuple):
    """The target for moving the cursor to a row without choosing it: to read of it, or to page."""

    row: int
