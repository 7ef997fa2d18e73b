"""The blocks that most pages are made of: words, choices, and the pictures round a menu."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ddd_tui.engine import Colour, Die, Position
from ddd_tui.engine.outcomes import Outcome

METALS = ("gold", "silver", "bronze")


class Phrase(NamedTuple):
    """Some words, and what kind of news they are: text, dim, accent, good or danger."""

    text: str
    tone: str = "text"
    strong: bool = False


class Offer(NamedTuple):
    """An action beside a page's choices. One without a label is reached through a block."""

    id: str
    label: str = ""
    """A word or two."""
    about: str = ""
    """The same at more length."""
    copies: str = ""
    """What the renderer is to copy when it is chosen."""


class Item(NamedTuple):
    """One of a page's choices. With `options` it is a setting, and with `text` a field."""

    id: str
    label: str
    about: str = ""
    badge: tuple[Phrase, ...] = ()
    colours: tuple[Colour, ...] = ()
    enabled: bool = True
    options: tuple[str, ...] = ()
    chosen: int = 0
    opens: bool = False
    """Whether it can also be chosen, although it has options."""
    text: str | None = None
    longest: int = 0
    """Of the text."""
    live: bool = False
    """Whether the page wants the text while it is being typed."""
    items: tuple["Item", ...] = ()
    """If it is a group, what is in it."""
    also: tuple[Offer, ...] = ()
    """What can be done with it, if that is several things. Choosing it does the first."""
    copies: str = ""
    """If choosing it is for the renderer, which copies this."""
    link: str = ""
    """The address of the page that it leads to, for a renderer that has links."""
    section: str = ""
    brief: str = ""
    """The label on a small screen, which has no titles over sections."""
    spoken: str = ""
    """The label for somebody who sees neither a badge nor a description."""


def link_to(name: str, label: str, about: str = "") -> Item:
    """An item that only leads to the page `/name`."""
    return Item(name, label, about, link=f"/{name}")


def group(id_: str, label: str, *items: Item) -> Item:
    """One item that stands for several, and names them in its description."""
    return Item(id_, label, " · ".join(item.label for item in items), items=items)


def with_options(item: Item, labels: Mapping[Any, str], current: object) -> Item:
    """The item as a setting, with a label for each value."""
    chosen = next((index for index, value in enumerate(labels) if value == current), 0)
    return item._replace(options=tuple(labels.values()), chosen=chosen)


@dataclass(frozen=True)
class Choices:
    items: tuple[Item, ...]
    submits: str = ""
    """If it is a form: the item that confirms all of it."""
    warning: str = ""
    """Stands by them for as long as it holds."""
    empty: bool = False
    """Whether the items only say that there is nothing to choose."""

    def every(self) -> Iterator[Item]:
        """Those inside groups too."""
        for item in self.items:
            yield item
            yield from item.items


@dataclass(frozen=True)
class Sections(Choices):
    """Choices under titles, each of which is the `section` of the items that follow it."""


@dataclass(frozen=True)
class YesOrNo(Choices):
    """The items `yes` and `no`, where habit must not give the answer."""


class Text(NamedTuple):
    text: str


class Transcript(NamedTuple):
    """Lines that are read as they stand, such as a record's."""

    lines: tuple[str, ...]


class Logo(NamedTuple):
    tagline: str


class Team(NamedTuple):
    """Dice that are pictured together, and whose they are."""

    dice: tuple[Die, ...]
    name: str = ""


_ALL_SIX = tuple(
    Team(tuple(Die(Colour(die[0]), int(die[1])) for die in pair.split()))
    for pair in ("R1 B3", "G3 Y5", "P5 O6")
)


class Lineup(NamedTuple):
    """Dice on a strip of the board. Without names it is only decoration."""

    teams: tuple[Team, ...] = _ALL_SIX


class Chapter(NamedTuple):
    """A part of the rules. A ruling settles what the printed rules leave open."""

    title: str
    paragraphs: tuple[str, ...]
    rulings: tuple[str, ...]
    lanes: int = 0
    """How many lanes of `example` are pictured."""
    example: Position | None = None
    preview: Outcome | None = None


class RuleBook(NamedTuple):
    chapters: tuple[Chapter, ...]
