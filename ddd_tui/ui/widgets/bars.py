"""What every screen has: a title bar, a line of key hints, and a notice for tiny windows."""

from typing import NamedTuple

from textual.geometry import Size

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Line, Span, width_of
from ddd_tui.ui.widgets.painted import Painted

SMALLEST = Size(80, 24)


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
    GROUND = "panel"

    def paint(self, canvas: Canvas, state: tuple[KeyHint, ...]) -> None:
        hints = [
            (
                Span(self.say(f"key.{hint.name}"), "accent bold", target=hint),
                Span(f" {self.say(f'do.{hint.purpose}')}", "dim", target=hint),
            )
            for hint in state
        ]
        # The first hints are the ones that the screen also spells out, so they give way.
        while sum(width_of(hint) + 2 for hint in hints) > canvas.width and hints:
            del hints[0]
        gap = 3 if sum(width_of(hint) + 3 for hint in hints) <= canvas.width else 2
        x = 1
        for hint in hints:
            x = canvas.line(x, 0, hint) + gap

    def point(self, target: object, clicked: bool) -> None:
        if clicked and isinstance(target, KeyHint) and target.key:
            self.app.simulate_key(target.key)


class TooSmall(Painted[Size]):
    """Covers the screen while the window is smaller than `SMALLEST`."""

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
