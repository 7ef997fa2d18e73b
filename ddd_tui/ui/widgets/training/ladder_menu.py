"""The six horses, one above another, each with the player's run at its target."""

from collections.abc import Sequence

from textual.geometry import Region

from ddd_tui.pages.blocks.common import Item
from ddd_tui.pages.blocks.training import Ladder, silks
from ddd_tui.text import progress as words
from ddd_tui.training.ladder import Rung
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import LARGE, OWN, Face, draw_die
from ddd_tui.ui.drawing.pages import draw_prose
from ddd_tui.ui.drawing.text import Line, Span, width_of
from ddd_tui.ui.widgets.menu.entries import Listing
from ddd_tui.ui.widgets.menu.widget import Menu

_WIDEST = 100
_NAME_WIDTH = 11
_GOAL_WIDTH = 24
_FOOTNOTE = 3


class LadderMenu(Menu):
    """The strongest is at the top."""

    @property
    def _figures(self) -> dict[Rung, tuple[str, ...]]:
        return self.choices.duels if isinstance(self.choices, Ladder) else {}

    def items(self) -> Sequence[Item]:
        return self.choices.items[::-1]

    def paint(self, canvas: Canvas, state: Listing) -> None:
        small, rungs = self.context.small, [*self._figures][::-1]
        room = canvas.height - _FOOTNOTE * (1 + small)
        pitch = min(max(room // len(rungs), 2), LARGE.height + 1)
        width = min(canvas.width - 2, _WIDEST)
        left, top = (canvas.width - width) // 2, max(room - pitch * len(rungs) + 1, 0) // 2
        for row, rung in enumerate(rungs):
            place = Region(left, top + row * pitch, width, pitch)
            canvas.target(place, row)
            self._paint_rung(canvas, place, rung, row == state.cursor)
        rung, y = rungs[state.cursor], top + len(rungs) * pitch + (pitch == 2)
        about = [words.habit(self.say, rung)] if small else []
        about += [words.standing(self.say, rung), self.say("ladder.rule")]
        text, pen = state.footnote if state.notice else (" ".join(about), "dim")
        area = Region(left, y, width, max(canvas.height - y, 0))
        draw_prose(canvas, area, text, pen, self.page, centre=True)

    def _paint_rung(self, canvas: Canvas, place: Region, rung: Rung, here: bool) -> None:
        """Two rows or three. On a small screen the habit is told under the list."""
        say, card = self.say, place._replace(height=max(place.height - 1, 2))
        striped = card.height == place.height and rung.number % 2 == 0
        ground = "select" if here else "page" if striped else "panel"
        canvas.fill(card, ground)
        if card.height < place.height and canvas.look.fine:
            canvas.text(card.x, card.bottom, "▀" * card.width, ground)
        text = self._paint_silks(canvas, card, rung, here)
        name = Span(words.horse(say, rung), "accent bold" if here else "text bold")
        canvas.line(text.x, text.y, [name])
        self._paint_right(canvas, text, self._goal(rung))
        second, last = text.shrink((1, 0, 0, 0)), text.shrink((text.height - 1, 0, 0, 0))
        self._paint_right(canvas, last, duels := self._duels(rung))
        if self.context.small:
            run = second.shrink((0, (width_of(duels) + 1) * (second == last), 0, 0))
        else:
            canvas.line(second.x, second.y, [Span(words.habit(say, rung), "dim")], second.right)
            run = text.shrink((0, 0, 0, _NAME_WIDTH)) if second == last else last
            run = run.shrink((0, _GOAL_WIDTH, 0, 0))
        self._paint_run(canvas, run, rung)
        if second != last:
            label = Span(say("ladder.last_duels"), "dim")
            self._paint_right(canvas, last.shrink((0, width_of(duels), 0, 0)), (label,))

    def _paint_silks(self, canvas: Canvas, card: Region, rung: Rung, here: bool) -> Region:
        """The cursor and the horse's number. Returns the rest of the card."""
        face, margin = Face.of(silks(rung)), int(not self.context.small)
        canvas.text(card.x + margin, card.y + (card.height - 1) // 2, "▶" * here, "accent bold")
        x = card.x + margin + 2
        if card.height == LARGE.height:
            draw_die(canvas, x, card.y, LARGE, face)
            x += LARGE.width + margin
        else:
            x = canvas.text(x, card.y, f" {rung.number} ", f"{face.pen} bold", face.ground)
        return card.shrink((0, 1, 0, x + 1 - card.x))

    def _goal(self, rung: Rung) -> Line:
        target = Span(self.say("ladder.target", target=words.figure(self.say, rung.target)))
        beaten = Span(f"{OWN} {self.say('ladder.beaten')} ", "good bold")
        return (beaten, target) if rung.beaten else (target,)

    def _duels(self, rung: Rung) -> Line:
        figures = self._figures[rung]
        return tuple(Span(f"{each:>4}", "text" if rung.duels else "faint") for each in figures)

    def _paint_right(self, canvas: Canvas, area: Region, line: Line) -> None:
        canvas.line(area.right - width_of(line), area.y, line)

    def _paint_run(self, canvas: Canvas, area: Region, rung: Rung) -> None:
        """A track from 0 to 100, as far as the player's accuracy, with a post at the target."""
        if area.width < 2:
            return
        canvas.text(area.x, area.y, "─" * area.width, "faint")
        post = round(rung.target / 100 * (area.width - 1))
        reached = (rung.accuracy or 0) >= rung.target
        done = round(max(rung.accuracy or 0, 0) / 100 * area.width)
        done = max(done, post + 1) if reached else min(done, post)
        bar = "━" if canvas.look.unicode else "="
        canvas.text(area.x, area.y, bar * done, "good bold" if reached else "accent bold")
        canvas.text(area.x + post, area.y, "◆", "good" if rung.beaten else "text")
