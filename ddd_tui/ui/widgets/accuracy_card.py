"""The podium's card: everyone's accuracy, what it means, and the way to the costliest mistake."""

from rich.cells import cell_len
from textual.geometry import Region

from ai.findings import Decision
from ddd_tui.config.keys import KEYS
from ddd_tui.pages.blocks.game import Podium, colour_of
from ddd_tui.pages.view import Action
from ddd_tui.text import Translator
from ddd_tui.text.accuracy import grade
from ddd_tui.text.debrief import accuracies, remarks
from ddd_tui.text.summary import percent
from ddd_tui.training.debrief import Debrief
from ddd_tui.training.figures import shown
from ddd_tui.ui.drawing.buttons import EASY, THUMB, draw_button
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import OWN, markers
from ddd_tui.ui.drawing.logo import HEIGHT, block_rows
from ddd_tui.ui.drawing.pages import draw_lines, wrapped
from ddd_tui.ui.drawing.text import Line, Span, pad

_SHORTEST_BAR = 5


class AccuracyCard:
    """Laid out for one width. A `slim` one has no panel round it."""

    def __init__(
        self, say: Translator, podium: Podium, debrief: Debrief, width: int, *, slim: bool
    ) -> None:
        scene = podium.moment
        self._say, self._scene, self._slim = say, scene, slim
        self._narrator = narrator = scene.narrator(say)
        self._inside = width if slim else width - 4
        review = debrief.review
        self._accuracies = accuracies(review) if review else {}
        self._own = None if narrator.you is None else self._accuracies.get(narrator.you)
        self._mistake = podium.mistake
        title = "podium.accuracy" if not review or review.exact else "podium.accuracy_estimate"
        self._title = Span(say(title), "dim")
        self._remarks = [
            line
            for text, is_feat in remarks(narrator, debrief)
            for line in wrapped(
                f"{OWN} {text}" if is_feat else text,
                self._inside,
                "gold bold" if is_feat else "dim",
            )
        ]

    @property
    def least_height(self) -> int:
        """With fewer rows it has pages."""
        return 1 + len(self._accuracies) + len(self._remarks) + THUMB * bool(self._mistake)

    def draw(self, canvas: Canvas, area: Region, page: int, above: list[Line]) -> None:
        """`above` goes before the card's own lines."""
        spare = area.height - self.least_height - len(above)
        if self._mistake:
            height = EASY if spare > 9 else THUMB
            area, button = area.split_horizontal(-height)
            spare -= height - THUMB
            note = self._say("podium.mistake_about")
            draw_button(canvas, button, self._button(self._mistake), note)
        title: Line = (self._title,)
        if not self._slim:
            canvas.fill(area, "panel")
            area = area.shrink((0, 2, 0, 2))
        figure = 0 if self._own is None else _figure_height(canvas, spare)
        spare -= figure
        gaps = [[()] * (spare > index) for index in range(4)]
        spare = max(spare - len(gaps), 0)
        rows = self._rows()
        if spare >= len(rows) > 1:
            spare -= len(rows) - 1
            rows = [line for row in rows for line in (row, ())][:-1]
        lines = [*above, *gaps[1 if above else 3], *[()] * (spare // 2), title, *gaps[2]]
        if figure and self._own is not None:
            self._draw_figure(canvas, area.shrink((len(lines), 0, 0, 0)), self._own, figure)
        lines += [()] * figure + gaps[0] * bool(figure) + rows
        lines += gaps[3 if above else 1] * bool(self._remarks) + self._remarks
        draw_lines(canvas, area, lines, page)

    def _draw_figure(self, canvas: Canvas, area: Region, accuracy: float, height: int) -> None:
        rows = block_rows(canvas, str(shown(accuracy)), double=height > HEIGHT)
        for y, row in enumerate(rows, start=area.y):
            canvas.blocks(area.x, y, row, "accent")
        x, y = area.x + len(rows[0]) + 3, area.y + height - 2
        canvas.line(x, y, [Span(grade(self._say, accuracy), "accent bold")], area.right)
        canvas.line(x, y + 1, [Span(self._say("podium.of_100"), "dim")], area.right)

    def _rows(self) -> list[Line]:
        """A bar for each player, unless their names need the room."""
        names = {seat: self._narrator.short_name(seat) for seat in self._accuracies}
        grades = {seat: grade(self._say, each) for seat, each in self._accuracies.items()}
        name_width, grade_width = (
            max(map(cell_len, each.values()), default=0) for each in (names, grades)
        )
        width = self._inside - name_width - grade_width - len(" R   100 ") - 1
        rows: list[Line] = []
        for seat, accuracy in self._accuracies.items():
            colour = colour_of(self._scene.view.position.seating, seat)
            pen = "text bold" if seat in self._scene.seats else "text"
            filled = round(width * min(shown(accuracy), 100) / 100)
            bar: Line = (
                Span("━" * filled, f"{colour}.text"),
                Span("─" * (width - filled), "faint"),
            )
            rows.append(
                (
                    *markers((colour,)),
                    Span(f" {pad(names[seat], name_width)} ", pen),
                    *(bar if width >= _SHORTEST_BAR else ()),
                    Span(f" {shown(accuracy):>3} ", pen),
                    Span(grades[seat], "dim"),
                )
            )
        return rows

    def _button(self, mistake: Decision) -> Span:
        words = self._say("podium.mistake", loss=percent(self._say, mistake.loss))
        text = f"{KEYS['costliest']}  {words}"
        return Span(text, "accent bold", "select", Action("costliest"))


def _figure_height(canvas: Canvas, spare: int) -> int:
    """Of the player's own accuracy in block figures. The low ones need half blocks."""
    if spare >= 2 * HEIGHT + 2:
        return 2 * HEIGHT
    return HEIGHT if spare >= HEIGHT and canvas.look.unicode else 0
