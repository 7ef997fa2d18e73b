"""One page of the rules: a drawn example, the rule, and the rulings marked as such."""

from textual.geometry import Region

from ddd_tui.pages.blocks.common import Chapter, RuleBook
from ddd_tui.pages.view import BACK, Action
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.course import MARGIN, Course, draw_course
from ddd_tui.ui.drawing.pages import column_of, wrapped
from ddd_tui.ui.drawing.race import RacePainter, labels_for
from ddd_tui.ui.drawing.text import Line, Span, spread, width_of, wrap
from ddd_tui.ui.keys import PREVIOUS, KeyHint
from ddd_tui.ui.widgets.painted import Painted

# After the rules comes one page with every key.
KEYS_TOLD = (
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


class RuleSheet(Painted[RuleBook]):
    """Shows one `chapter`. The tabs at the top are targets for the mouse.

    On a small screen a chapter comes in several parts, of which `page` is the one that is shown.
    """

    chapter = 0

    def reset(self) -> None:
        self.chapter = 0
        super().reset()

    def press(self, key: str) -> Action | bool:
        """Enter on the last page closes it."""
        if key in ("question_mark", "f1", "q") or (key in ("enter", "space") and self._at_end):
            return Action(BACK)
        if key in ("left", "up", "pageup", "right", "down", "pagedown", "enter", "space"):
            self._turn(-1 if key in ("left", "up", "pageup") else 1)
            return True
        return False

    def hints(self) -> tuple[KeyHint, ...]:
        turn = PREVIOUS if self.context.small else KeyHint("left_right", "page")
        return (turn, KeyHint("enter", "done" if self._at_end else "next", "enter"))

    def point(self, target: object, clicked: bool) -> None:
        if clicked and isinstance(target, int):
            self.chapter = target
            self.repaint()

    @property
    def _chapters(self) -> tuple[Chapter, ...]:
        return self.state.chapters if self.state else ()

    @property
    def _titles(self) -> list[str]:
        return [*(chapter.title for chapter in self._chapters), self.say("rules.keys")]

    @property
    def _last_part(self) -> int:
        return len(self._parts(self.chapter, self.canvas)) - 1 if self.context.small else 0

    @property
    def _at_end(self) -> bool:
        return self.chapter == len(self._chapters) and self.page >= self._last_part

    def _turn(self, step: int) -> None:
        self.page += step
        if not 0 <= self.page <= self._last_part:
            self.chapter = (self.chapter + step) % len(self._titles)
            self.page = self._last_part if step < 0 else 0
        self.repaint()

    def paint(self, canvas: Canvas, state: RuleBook) -> None:
        if self.context.small:
            self._paint_small(canvas, self.chapter)
            return
        roomy = canvas.height >= 34
        area = canvas.region.shrink((0, 1, 0, 1))
        if roomy:  # a card in the middle of the window
            width, height = min(canvas.width - 4, 156), 38 if canvas.height >= 50 else 32
            card = Region((canvas.width - width) // 2, (canvas.height - height) // 2, width, height)
            canvas.fill(card, "panel")
            area = card.shrink((1, 4, 0, 2))
        self._paint_tabs(canvas, area.y, self.chapter)
        area = area.shrink((2, 0, 0, 0))
        if self.chapter == len(self._chapters):
            self._paint_keys(canvas, area, roomy)
            return
        page = self._chapters[self.chapter]
        if page.example:
            height = 14 if canvas.height >= 50 else 10 if roomy else 6
            self._paint_example(canvas, area._replace(height=height), page)
            area = area.shrink((height + 1, 0, 0, 0))
        self._paint_text(canvas, area.shrink((0, 0, 0, MARGIN if roomy else 0)), page)

    def _paint_small(self, canvas: Canvas, index: int) -> None:
        area, parts = column_of(canvas), self._parts(index, canvas)
        part = min(self.page, len(parts) - 1)
        title = Span(self._titles[index], "accent bold")
        dots = "".join("●" if each == index else "·" for each in range(len(self._titles)))
        count = Span(f" {part + 1}/{len(parts)}" * (len(parts) > 1), "dim")
        canvas.line(area.x, 1, spread((title, count), (Span(dots, "accent"),), area.width)[0])
        if index < len(self._chapters) and self._chapters[index].example:
            self._paint_example(
                canvas, Region(0, 2, canvas.width, _example_rows(canvas)), self._chapters[index]
            )
        for y, line in enumerate(parts[part], start=self._top(index, canvas)):
            canvas.line(area.x, y, line, area.right)

    def _top(self, index: int, canvas: Canvas) -> int:
        """The row at which the text begins. Every part has the picture that it speaks of."""
        return 3 + _example_rows(canvas) * bool(
            index < len(self._chapters) and self._chapters[index].example
        )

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
        if index == len(self._chapters):
            keys = (
                [(Span(say(f"key.{key}"), "accent bold"),), *wrapped(say(f"keys.{key}"), width)]
                for key in KEYS_TOLD
            )
            return [wrapped(say("keys.touch"), width), *keys]
        page, tag = self._chapters[index], (self._tag,)
        return [
            *(wrapped(text, width) for text in page.paragraphs),
            *([tag, *wrapped(text, width, "dim")] for text in page.rulings),
        ]

    @property
    def _tag(self) -> Span:
        return Span(f" {self.say('rules.ruling')} ", "on_metal bold", "gold")

    def _paint_tabs(self, canvas: Canvas, y: int, index: int) -> None:
        tabs = []
        for number, title in enumerate(self._titles):
            pen, ground = ("accent bold", "select") if number == index else ("dim", None)
            tabs.append(Span(f" {title} ", pen, ground, number))
        canvas.centred(y, *tabs)

    def _paint_example(self, canvas: Canvas, area: Region, example: Chapter) -> None:
        position = example.example
        assert position
        course = Course(area, position.length, example.lanes, self.context.small)
        draw_course(canvas, course, labels_for(self.say, position.length))
        race = RacePainter(canvas, course, frozenset())
        for number in range(1, example.lanes + 1):
            race.number(number, "dim")
            race.lane(number, position.lane(number), followed=course.small)
        if example.preview:
            race.preview(example.preview)

    def _paint_text(self, canvas: Canvas, area: Region, page: Chapter) -> None:
        tag = self._tag
        indent = width_of([tag]) + 1
        blocks = [
            *((0, text) for text in page.paragraphs),
            *((indent, text) for text in page.rulings),
        ]
        rows = sum(len(wrap(text, area.width - left)) for left, text in blocks)
        gap = int(rows + len(blocks) - 1 <= area.height)
        y = area.y
        for left, text in blocks:
            if left:
                canvas.line(area.x, y, [tag])
            block = Region(area.x + left, y, area.width - left, area.bottom - y)
            y = canvas.paragraph(block, text, "dim" if left else "text") + gap

    def _paint_keys(self, canvas: Canvas, area: Region, roomy: bool) -> None:
        names = [Span(self.say(f"key.{key}"), "accent bold") for key in KEYS_TOLD]
        column = max(width_of([name]) for name in names) + 2
        y = area.y
        for key, name in zip(KEYS_TOLD, names, strict=True):
            canvas.line(area.x + column - 2 - width_of([name]), y, [name])
            block = Region(area.x + column, y, area.width - column, area.bottom - y)
            y = canvas.paragraph(block, self.say(f"keys.{key}")) + roomy
        last = Region(area.x, y + (not roomy), area.width, 3)
        canvas.paragraph(last, self.say("keys.mouse"), "dim")


def _example_rows(canvas: Canvas) -> int:
    return 7 if canvas.height >= 28 else 4
