"""What a page shows, and the actions that a renderer hands back."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import count
from typing import NamedTuple, TypeVar

from ddd_tui.engine import Move, Roll
from ddd_tui.pages.blocks.common import Choices, Item, Offer

T = TypeVar("T")
BACK = "back"
"""The action that leaves a page."""


class Layout(Enum):
    SHEET = auto()
    """Blocks one under another."""
    COLUMNS = auto()
    BOARD = auto()


@dataclass(frozen=True, eq=False)
class Notice:
    """Something to tell the player once. Another with the same words is told again."""

    lines: tuple[str, ...]
    tone: str = "danger"
    number: int = field(default_factory=count().__next__)

    @property
    def text(self) -> str:
        return " ".join(self.lines)


@dataclass(frozen=True, eq=False)
class Focus:
    """The item to put the cursor on, once."""

    id: str
    typing: bool = False


class Action(NamedTuple):
    """The id of an item or an offer, and whatever that takes."""

    id: str
    text: str = ""
    """What was typed, the index of an option, a number, or the item that an offer is about."""
    move: Move | Roll | None = None
    typing: bool = False
    """Whether the text is still being typed."""
    question: object = None
    """The navigator's `question` when this was asked. Without one, it answers the present one."""

    @property
    def number(self) -> int:
        return int(self.text) if self.text.isdecimal() and len(self.text) < 10 else 0

    def pick(self, values: Iterable[T]) -> T:
        """The value of the option that was chosen."""
        return [*values][self.number]


class PageView(NamedTuple):
    title: str
    blocks: tuple[object, ...]
    offers: tuple[Offer, ...] = ()
    layout: Layout = Layout.SHEET
    back: str | None = ""
    """What leaving is called, if it is not just going back. `None` if there is nowhere to go."""
    parting: str = ""
    """For somebody who quits here, and has no screen to see how things stand."""
    at_stake: str = ""
    """What leaving would cost, for a renderer that has ways out which do not go back."""
    loading: bool = False
    """Whether more is about to come, which somebody who hears it only once should wait for."""
    ends: bool = False
    """Whether a command that has led here has done its job."""

    def block(self, kind: type[T]) -> T | None:
        return next((block for block in self.blocks if isinstance(block, kind)), None)

    def offer(self, id_: str) -> Offer | None:
        return next((offer for offer in self.offers if offer.id == id_), None)

    def allows(self, action: Action) -> bool:
        if action.id == BACK:
            return self.back is not None
        if self.offer(action.id):
            return not action.typing
        choices = self.block(Choices)
        return any(_allows(item, action) for item in choices.every()) if choices else False


def _allows(item: Item, action: Action) -> bool:
    if item.also:
        return action.text == item.id and any(offer.id == action.id for offer in item.also)
    if item.id != action.id or not item.enabled or item.items or item.copies:
        return False
    if action.typing:
        return item.live
    if item.options:
        return action.text in map(str, range(len(item.options))) or (item.opens and not action.text)
    return True
