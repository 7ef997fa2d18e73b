"""A line from the server, which takes the title bar's place on every screen."""

from collections.abc import Callable, Mapping
from typing import NamedTuple


class Banner(NamedTuple):
    text: str
    ground: str = "gold"
    page: int = 0
    """Counts up, to show a text that is wider than the screen a part at a time."""
    keys: Mapping[str, Callable[[], object]] | None = None
    """What some characters do while it is shown, unless they are typed into a text."""
    on_click: Callable[[], object] | None = None
