"""The question being asked, and the line of commentary under it."""

from textual.geometry import Region

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.course import MARGIN
from ddd_tui.ui.drawing.pages import draw_more, draw_prose
from ddd_tui.ui.drawing.text import Span, width_of, wrap
from ddd_tui.ui.model.prompts import Option, Prompt, Reveal
from ddd_tui.ui.model.scene import Note
from ddd_tui.ui.widgets.painted import Painted
from ddd_tui.ui.widgets.panel import ROOMY, draw_panel


class PromptPanel(Painted[Prompt]):
    """Shows a prompt's title, and its text or its options with the cursor among them."""

    def paint(self, canvas: Canvas, state: Prompt) -> None:
        if self.context.small:
            from ddd_tui.ui.widgets.prompt_cards import draw_prompt  # a terminal starts sooner

            draw_prompt(canvas, state, self.page)
            return
        title = Span(state.title, "accent bold" if state.urgent else "dim")
        if canvas.height >= ROOMY:
            area = draw_panel(canvas, title, state.aside)
            area = area.shrink((int(len(state.options) < area.height), 0, 0, 0))
        else:
            area = canvas.region.shrink((1, 2, 0, 1))
            canvas.line(area.x, 0, [title])
            if state.aside:
                canvas.line(area.right - width_of([state.aside]), 0, [state.aside])
        canvas.paragraph(area, state.text)
        self._paint_options(canvas, area, state)

    def _paint_options(self, canvas: Canvas, area: Region, prompt: Prompt) -> None:
        slider, keypad = (Option(prompt.slider),), (Option(prompt.keypad),)
        options = (*slider * bool(prompt.slider), *prompt.options, *keypad * bool(prompt.keypad))
        area = area._replace(height=max(area.height, 1))
        first = (prompt.at or 0) // area.height * area.height
        pitch = 2 if canvas.height >= ROOMY and len(options) * 2 <= area.height else 1
        for row, option in enumerate(options[first : first + area.height]):
            line = Region(area.x - 1, area.y + row * pitch, area.width + 2, 1)
            indent = 1 if prompt.at is None else 3
            if option.target is not None:
                canvas.target(line._replace(height=pitch), option.target)
            if first + row == prompt.at:
                canvas.fill(line, "select")
                canvas.text(area.x, line.y, "▶", "accent bold")
            fits = indent + width_of(option.line) <= line.width or not option.brief
            canvas.line(line.x + indent, line.y, option.line if fits else option.brief, line.right)
        if first:
            draw_more(canvas, area.right, area.y, "▲", Reveal(options[first - 1].target))
        if first + area.height < len(options):
            below = Reveal(options[first + area.height].target)
            draw_more(canvas, area.right, area.bottom - 1, "▼", below)


class Commentary(Painted[Note]):
    """The note under the board."""

    _rows = 0

    def show(self, state: Note) -> None:
        rows = len(wrap(state.text, self.app.size.width - 2)) if state.whole else 0
        if rows != self._rows:
            self._rows = self.styles.min_height = rows
        super().show(state)

    def paint(self, canvas: Canvas, state: Note) -> None:
        roomy = canvas.height > 2 and not self.context.small
        if roomy and state.whole:
            roomy = len(wrap(state.text, canvas.width - 1 - MARGIN)) < canvas.height
        area = canvas.region.shrink((int(roomy), 1, 0, MARGIN if roomy else 1))
        draw_prose(canvas, area, state.text, state.pen, self.page)
