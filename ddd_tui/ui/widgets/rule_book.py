"""One page of the rules: a drawn example, the rule, and the rulings marked as such."""

from textual.geometry import Region

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.course import MARGIN, Course, draw_course
from ddd_tui.ui.drawing.pages import column_of, wrapped
from ddd_tui.ui.drawing.race import RacePainter, labels_for
from ddd_tui.ui.drawing.text import Line, Span, spread, width_of, wrap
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
    "i",
    "x",
    "question",
    "any",
    "esc",
    "ctrl_c",
)
TITLES = (*(page.name for page in PAGES), "keys")


class RuleBook(Painted[int]):
    """Shows the page with this index. The tabs at the top are targets for the mouse.

    On a small screen a page comes in several parts, of which `page` is the one that is shown.
    """

    def parts(self, index: int) -> int:
        return len(self._parts(index, self.canvas)) if self.context.small else 1

    def paint(self, canvas: Canvas, state: int) -> None:
        if self.context.small:
            self._paint_small(canvas, state)
            return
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

    def _paint_small(self, canvas: Canvas, index: int) -> None:
        area, parts = column_of(canvas), self._parts(index, canvas)
        part = min(self.page, len(parts) - 1)
        title = Span(self.say(f"rules.{TITLES[index]}"), "accent bold")
        dots = "".join("●" if each == index else "·" for each in range(len(TITLES)))
        count = Span(f" {part + 1}/{len(parts)}" * (len(parts) > 1), "dim")
        canvas.line(area.x, 1, spread((title, count), (Span(dots, "accent"),), area.width)[0])
        if index < len(PAGES) and (example := PAGES[index].example):
            self._paint_example(canvas, Region(0, 2, canvas.width, _example_rows(canvas)), example)
        for y, line in enumerate(parts[part], start=self._top(index, canvas)):
            canvas.line(area.x, y, line, area.right)

    def _top(self, index: int, canvas: Canvas) -> int:
        """The row at which the text begins. Every part has the picture that it speaks of."""
        return 3 + _example_rows(canvas) * bool(index < len(PAGES) and PAGES[index].example)

    def _parts(self, index: int, canvas: Canvas) -> list[list[Line]]:
        height = max(canvas.height - self._top(index, canvas), 1)
        parts: list[list[Line]] = [[]]
        for block in self._blocks(index, column_of(canvas).width):
            if parts[-1] and len(parts[-1]) + len(block) > height:
                parts.append([])
            parts[-1] += [*block, ()]
        return parts

    def _blocks(self, index: int, width: int) -> list[list[Line]]:
        say = self.say
        if index == len(PAGES):
            keys = (
                [(Span(say(f"key.{key}"), "accent bold"),), *wrapped(say(f"keys.{key}"), width)]
                for key in KEYS
            )
            return [wrapped(say("keys.touch"), width), *keys]
        page, tag = PAGES[index], (self._tag,)
        rules = (say(f"rules.{page.name}_{n + 1}") for n in range(page.paragraphs))
        rulings = (say(f"rules.{page.name}_ruling_{n + 1}") for n in range(page.rulings))
        return [
            *(wrapped(text, width) for text in rules),
            *([tag, *wrapped(text, width, "dim")] for text in rulings),
        ]

    @property
    def _tag(self) -> Span:
        return Span(f" {self.say('rules.ruling')} ", "on_metal bold", "gold")

    def _paint_tabs(self, canvas: Canvas, y: int, index: int) -> None:
        tabs = []
        for number, name in enumerate(TITLES):
            pen, ground = ("accent bold", "select") if number == index else ("dim", None)
            tabs.append(Span(f" {self.say(f'rules.{name}')} ", pen, ground, number))
        canvas.centred(y, *tabs)

    def _paint_example(self, canvas: Canvas, area: Region, example: Example) -> None:
        position = example.position
        course = Course(area, position.length, len(example.lanes), self.context.small)
        draw_course(canvas, course, labels_for(self.say, position.length))
        race = RacePainter(canvas, course, frozenset())
        for number in range(1, len(example.lanes) + 1):
            race.number(number, "dim")
            race.lane(number, position.lane(number), followed=course.small)
        if example.preview:
            race.preview(example.preview)

    def _paint_text(self, canvas: Canvas, area: Region, page: RulePage) -> None:
        tag = self._tag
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
        canvas.paragraph(
            last, self.say("keys.touch" if self.context.touch else "keys.mouse"), "dim"
        )


def _example_rows(canvas: Canvas) -> int:
    return 7 if canvas.height >= 28 else 4
