"""One page of the rules: a drawn example, the rule, and the rulings marked as such."""

from textual.geometry import Region

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.course import MARGIN, Course, draw_course
from ddd_tui.ui.drawing.race import RacePainter, labels_for
from ddd_tui.ui.drawing.text import Span, width_of, wrap
from ddd_tui.ui.model.examples import PAGES, Example, RulePage
from ddd_tui.ui.widgets.painted import Painted

# After the rules comes one page with every key.
KEYS = (
    "arrows",
    "enter",
    "letters",
    "backspace",
    "numbers",
    "h",
    "u",
    "d",
    "x",
    "question",
    "any",
    "esc",
    "ctrl_c",
)
TITLES = (*(page.name for page in PAGES), "keys")


class RuleBook(Painted[int]):
    """Shows the page with this index. The tabs at the top are targets for the mouse."""

    def paint(self, canvas: Canvas, state: int) -> None:
        roomy = canvas.height >= 34
        area = canvas.region.shrink((0, 1, 0, 1))
        if roomy:  # a card in the middle of the window
            width, height = min(canvas.width - 4, 156), 38 if canvas.height >= 50 else 32
            card = Region((canvas.width - width) // 2, (canvas.height - height) // 2, width, height)
            canvas.fill(card, "panel")
            area = card.shrink((1, 4, 0, 2))
        self._paint_tabs(canvas, area.y, state)
        area = area.shrink((2, 0, 0, 0))
        if state == len(PAGES):
            self._paint_keys(canvas, area, roomy)
            return
        page = PAGES[state]
        if page.example:
            height = 14 if canvas.height >= 50 else 10 if roomy else 6
            self._paint_example(canvas, area._replace(height=height), page.example)
            area = area.shrink((height + 1, 0, 0, 0))
        self._paint_text(canvas, area.shrink((0, 0, 0, MARGIN if roomy else 0)), page)

    def _paint_tabs(self, canvas: Canvas, y: int, index: int) -> None:
        tabs = []
        for number, name in enumerate(TITLES):
            pen, ground = ("accent bold", "select") if number == index else ("dim", None)
            tabs.append(Span(f" {self.say(f'rules.{name}')} ", pen, ground, number))
        canvas.centred(y, *tabs)

    def _paint_example(self, canvas: Canvas, area: Region, example: Example) -> None:
        position = example.position
        course = Course(area, position.length, len(example.lanes))
        draw_course(canvas, course, labels_for(self.say, position.length))
        race = RacePainter(canvas, course, frozenset())
        for number in range(1, len(example.lanes) + 1):
            race.number(number, "dim")
            race.lane(number, position.lane(number))
        if example.preview:
            race.preview(example.preview)

    def _paint_text(self, canvas: Canvas, area: Region, page: RulePage) -> None:
        tag = Span(f" {self.say('rules.ruling')} ", "on_metal bold", "gold")
        indent = width_of([tag]) + 1
        blocks = [(0, f"rules.{page.name}_{n + 1}") for n in range(page.paragraphs)]
        blocks += [(indent, f"rules.{page.name}_ruling_{n + 1}") for n in range(page.rulings)]
        rows = sum(len(wrap(self.say(key), area.width - left)) for left, key in blocks)
        gap = int(rows + len(blocks) - 1 <= area.height)
        y = area.y
        for left, key in blocks:
            if left:
                canvas.line(area.x, y, [tag])
            block = Region(area.x + left, y, area.width - left, area.bottom - y)
            y = canvas.paragraph(block, self.say(key), "dim" if left else "text") + gap

    def _paint_keys(self, canvas: Canvas, area: Region, roomy: bool) -> None:
        names = [Span(self.say(f"key.{key}"), "accent bold") for key in KEYS]
        column = max(width_of([name]) for name in names) + 2
        y = area.y
        for key, name in zip(KEYS, names, strict=True):
            canvas.line(area.x + column - 2 - width_of([name]), y, [name])
            block = Region(area.x + column, y, area.width - column, area.bottom - y)
            y = canvas.paragraph(block, self.say(f"keys.{key}")) + roomy
        last = Region(area.x, y + (not roomy), area.width, 3)
        canvas.paragraph(last, self.say("keys.mouse"), "dim")
