"""The end of a game: how well it was played, and the places."""

from textual.geometry import Region

from ddd_tui.config.settings import Speed
from ddd_tui.pages.blocks.captions import under_the_podium
from ddd_tui.pages.blocks.game import Moment, Podium
from ddd_tui.runtime.timers import OneShotTimer
from ddd_tui.text.debrief import headline, skill_and_luck
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.confetti import draw_confetti
from ddd_tui.ui.drawing.dice import markers
from ddd_tui.ui.drawing.pages import column_of, draw_lines
from ddd_tui.ui.drawing.text import Line, Span, span_of, width_of, wrap
from ddd_tui.ui.widgets.accuracy_card import AccuracyCard
from ddd_tui.ui.widgets.painted import Painted
from ddd_tui.ui.widgets.podium_steps import LOWEST_STEPS, MEDIUM_STEPS, draw_steps

_WIDEST, _WIDEST_CARD, _HIGHEST = 132, 52, 22
_ROOMY = 22
_CARD_EXTRAS = 8  # rows that a card can use for its large figure and its gaps
_NARROWEST_LINE = 20
_CONFETTI_FRAMES, _FRAME_SECONDS = 20, 0.1


class PodiumSheet(Painted[Podium]):
    """A headline, the card of accuracies, the steps and a footnote. Only a win has confetti."""

    def __init__(self) -> None:
        super().__init__()
        self._frame = 0
        self._falling = OneShotTimer()

    def show(self, state: Podium) -> None:
        if self.state is None and state.moment.is_cause_to_cheer(state.moment.view.winner):
            self._frame = 0
            if self.context.settings.speed is not Speed.OFF:
                self._falling.set(_FRAME_SECONDS, self._drop_confetti)
        super().show(state)

    def reset(self) -> None:
        self._falling.cancel()
        super().reset()

    def on_unmount(self) -> None:
        self.reset()

    def _drop_confetti(self) -> None:
        if self._frame + 1 < _CONFETTI_FRAMES and not self.context.user.hurried:
            self._frame += 1
            self._falling.set(_FRAME_SECONDS, self._drop_confetti)
            self.repaint()

    def paint(self, canvas: Canvas, state: Podium) -> None:
        if self.context.small:
            self._paint_small(canvas, state)
            return
        width, roomy = min(canvas.width - 2, _WIDEST), canvas.height >= _ROOMY
        width -= 2 * (width > 2 * _WIDEST_CARD)
        above, below = self._headline(state, width), self._footnote(state, width)
        top = int(roomy) + max(canvas.height - _HIGHEST - 7, 0) // 2
        first = top + max(len(above), 2) + roomy
        height = min(canvas.height - first - len(below) - roomy, _HIGHEST)
        area = Region((canvas.width - width) // 2, first, width, max(height, 0))
        _draw_centred(canvas, top, above)
        _draw_centred(canvas, area.bottom + roomy, below)
        if state.debrief is not None:
            left, area = area.split_vertical(min(width // 2 + 1, _WIDEST_CARD))
            left = left.shrink((0, 1 + roomy, 0, 0))
            card = AccuracyCard(self.say, state, state.debrief, left.width, slim=False)
            card.draw(canvas, left, self.page, [])
        self._paint_steps(canvas, area, state.moment)

    def _paint_small(self, canvas: Canvas, state: Podium) -> None:
        """The words come first, and the steps get whatever they leave."""
        area = column_of(canvas)
        words = [*self._headline(state, area.width), *self._footnote(state, area.width)]
        card = None
        if state.debrief and any(state.debrief):
            card = AccuracyCard(self.say, state, state.debrief, area.width, slim=True)
        spare = area.height - len(words) - (card.least_height if card else 0)
        if spare >= LOWEST_STEPS:
            steps = max(spare - _CARD_EXTRAS if card else spare - 1, MEDIUM_STEPS)
            steps = steps if steps < spare else LOWEST_STEPS
            area, below = area.split_horizontal(-steps)
            self._paint_steps(canvas, below, state.moment)
        else:
            words.append(self._places(state.moment))
        words = [(Span(" " * ((area.width - width_of(line)) // 2)), *line) for line in words]
        if card:
            card.draw(canvas, area, self.page, words)
        else:
            draw_lines(canvas, area, words, self.page)

    def _paint_steps(self, canvas: Canvas, area: Region, scene: Moment) -> None:
        if scene.is_cause_to_cheer(scene.view.winner):
            draw_confetti(canvas, area, self._frame)
        draw_steps(canvas, area, self.say, scene)

    def _places(self, scene: Moment) -> Line:
        """Where there is no room for the steps."""
        return tuple(
            span
            for place, colour in enumerate(scene.view.position.places, start=1)
            if not scene.view.called_off
            for span in (Span(f" {self.say(f'place.{place}')} ", "dim"), *markers((colour,)))
        )

    def _headline(self, state: Podium, width: int) -> list[Line]:
        narrator, review = state.moment.narrator(self.say), state.debrief and state.debrief.review
        if not review:
            return _lines(narrator.verdict(), "accent bold", width)
        first = _lines(headline(narrator, review), "accent bold", width)
        return first + _lines(skill_and_luck(narrator, review), "text", width)

    def _footnote(self, state: Podium, width: int) -> list[Line]:
        note = span_of(under_the_podium(self.say, state.moment, brief=self.context.small))
        return _lines(note.text, note.pen, width) if note.text else []


def _lines(text: str, pen: str, width: int) -> list[Line]:
    """About equally long, since they are centred."""
    count = len(wrap(text, width))
    while count > 1 and width > _NARROWEST_LINE and len(wrap(text, width - 1)) == count:
        width -= 1
    return [(Span(line, pen),) for line in wrap(text, width)]


def _draw_centred(canvas: Canvas, top: int, lines: list[Line]) -> None:
    for y, line in enumerate(lines, start=top):
        canvas.centred(y, *line)
