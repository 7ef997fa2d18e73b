"""What every screen has: a title bar, a line of key hints, and a notice for tiny windows."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Size
from textual.message import Message

from ddd_tui.text import Translator
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Line, Span, width_of
from ddd_tui.ui.widgets.painted import Painted

SMALLEST = Size(80, 24)


def is_too_small(window: Size) -> bool:
    return window.width < SMALLEST.width or window.height < SMALLEST.height


class TitleBar(Painted[Line]):
    """The game's name, and at the right where we are."""

    GROUND = "panel"

    def paint(self, canvas: Canvas, state: Line) -> None:
        left = canvas.text(1, 0, self.say("app.title"), "accent bold") + 2
        canvas.line(max(canvas.width - 1 - width_of(state), left), 0, state)


class KeyHint(NamedTuple):
    """Message keys for a key's name and its purpose. A click presses `key`, if there is one."""

    name: str
    purpose: str
    key: str | None = None


class KeyHints(Painted[tuple[KeyHint, ...]]):
    """The bottom line, which names the keys that are of use now."""

    GROUND = "panel"

    @dataclass
    class Clicked(Message):
        """A hint was clicked, which is to count as pressing its key."""

        key: str

    def paint(self, canvas: Canvas, state: tuple[KeyHint, ...]) -> None:
        canvas.line(1, 0, _hint_line(self.say.language, state, canvas.width))

    def point(self, target: object, clicked: bool) -> None:
        if clicked and isinstance(target, KeyHint) and target.key:
            self.post_message(self.Clicked(target.key))


@lru_cache(maxsize=512)  # a game goes round the same few lines
def _hint_line(language: str, hints: tuple[KeyHint, ...], width: int) -> Line:
    say = Translator(language)
    pairs = [
        (
            Span(say(f"key.{hint.name}"), "accent bold", target=hint),
            Span(f" {say(f'do.{hint.purpose}')}", "dim", target=hint),
        )
        for hint in hints
    ]
    # The first hints are the ones that the screen also spells out, so they give way.
    while sum(width_of(pair) + 2 for pair in pairs) > width and pairs:
        del pairs[0]
    gap = Span(" " * (3 if sum(width_of(pair) + 3 for pair in pairs) <= width else 2))
    return tuple(span for pair in pairs for span in (*pair, gap))[:-1]


class TooSmall(Painted[Size]):
    """Covers the screen while the window is smaller than `SMALLEST`."""

    def __init__(self) -> None:
        super().__init__(SMALLEST)

    def paint(self, canvas: Canvas, state: Size) -> None:
        text = self.say(
            "app.too_small",
            width=canvas.width,
            height=canvas.height,
            columns=state.width,
            rows=state.height,
        )
        area = canvas.region.shrink((max(canvas.height // 2 - 2, 0), 1, 0, 1))
        canvas.paragraph(area, text, "accent", centre=True)

    def point(self, target: object, clicked: bool) -> None:
        pass
