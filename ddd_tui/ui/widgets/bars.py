"""What every screen has: a title bar, and key hints that are buttons too."""

from collections.abc import Sequence
from functools import lru_cache

from textual.geometry import Region, Size

from ddd_tui.text import Translator
from ddd_tui.ui.context import Banner
from ddd_tui.ui.drawing.buttons import EASY, THUMB, buttons_fit, draw_buttons
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Line, Span, width_of, wrap_evenly
from ddd_tui.ui.keys import KeyHint
from ddd_tui.ui.widgets.painted import Painted

_CLOCK_WIDTH = 7


class TitleBar(Painted[Line]):
    """The game's name, and at the right where we are. What comes first gives way if it must."""

    GROUND = "panel"

    _banner: Banner | None = None

    def show_under(self, banner: Banner | None, title: Line) -> None:
        if banner != self._banner:
            self._banner, self.state = banner, None
        self.show(title)

    def _paint_banner(self, canvas: Canvas, banner: Banner, state: Line) -> None:
        """A game's clock, which comes last in a title of several parts, stays in sight."""
        clock = state[-1:] if len(state) > 1 and width_of(state[-1:]) < _CLOCK_WIDTH else ()
        canvas.line(canvas.width - 1 - width_of(clock), 0, clock)
        area = canvas.region.shrink((0, _CLOCK_WIDTH if clock else 1, 0, 1))
        canvas.fill(area, banner.ground)
        canvas.target(canvas.region, banner.on_click)
        parts = wrap_evenly(banner.text, area.width - 2) or [""]
        canvas.centred(0, Span(parts[banner.page % len(parts)], "on_metal bold"), within=area)

    def paint(self, canvas: Canvas, state: Line) -> None:
        if banner := self._banner:
            self._paint_banner(canvas, banner, state)
            return
        while len(state) > 1 and width_of(state) > canvas.width - 2:
            state = state[1:]
        name = Span(self.say("app.title"), "accent bold")
        if width_of((name, *state)) + 4 <= canvas.width:
            canvas.line(1, 0, [name])
        canvas.line(max(canvas.width - 1 - width_of(state), 0), 0, state)


def buttons_of(hints: Sequence[KeyHint]) -> tuple[KeyHint, ...]:
    return tuple(hint for hint in hints if hint.key and hint.button)


class KeyHints(Painted[tuple[KeyHint, ...]]):
    """The bottom line, which names the keys that are of use now. A small screen has buttons."""

    def paint(self, canvas: Canvas, state: tuple[KeyHint, ...]) -> None:
        if self.context.small:
            self._paint_buttons(canvas, buttons_of(state))
        else:
            canvas.fill(canvas.region, "panel")
            canvas.line(1, 0, _hint_line(self.say.language, state, canvas.width))

    def _paint_buttons(self, canvas: Canvas, hints: tuple[KeyHint, ...]) -> None:
        say = self.say
        rows = self._rows(hints, canvas.width) if canvas.height >= 2 * THUMB else [hints]
        height = min(canvas.height // len(rows), EASY)
        for index, row in enumerate(rows):
            y = canvas.height - (len(rows) - index) * height
            labels = [Span(hint.label(say), "accent bold", target=hint) for hint in row]
            keys = [say(f"key.{hint.name}") for hint in row]
            draw_buttons(canvas, Region(1, y, canvas.width - 2, height), labels, keys)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        rows = self._rows(buttons_of(self.state or ()), width)
        return EASY if len(rows) == 1 else len(rows) * THUMB

    def _rows(self, hints: tuple[KeyHint, ...], width: int) -> list[tuple[KeyHint, ...]]:
        if buttons_fit([hint.label(self.say) for hint in hints], width - 2):
            return [hints]
        return [hints[: len(hints) // 2], hints[len(hints) // 2 :]]


@lru_cache(maxsize=512)  # a game goes round the same few lines
def _hint_line(language: str, hints: tuple[KeyHint, ...], width: int) -> Line:
    say = Translator(language)
    pairs = [
        (
            Span(say(f"key.{hint.name}"), "accent bold", target=hint),
            Span(f" {hint.meaning(say)}", "dim", target=hint),
        )
        for hint in hints
    ]
    # The first hints are the ones that the screen also spells out, so they give way.
    while sum(width_of(pair) + 2 for pair in pairs) > width and pairs:
        del pairs[0]
    gap = Span(" " * (3 if sum(width_of(pair) + 3 for pair in pairs) <= width else 2))
    return tuple(span for pair in pairs for span in (*pair, gap))[:-1]
