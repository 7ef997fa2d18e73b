"""A prompt on a small screen: each option is a card, high enough to tap."""

from collections.abc import Sequence

from textual.geometry import Region

from ddd_tui.ui.drawing.buttons import EASY, THUMB, draw_button, draw_buttons, draw_card
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.pages import draw_prose
from ddd_tui.ui.drawing.text import Line, Span, width_of, wrap
from ddd_tui.ui.model.prompts import Option, Prompt, Reveal

_PAGER_WIDTH = 6


def draw_prompt(canvas: Canvas, prompt: Prompt, page: int) -> None:
    """The title, then whatever can be tapped, and the plain words in the room that is left."""
    area = canvas.region.shrink((int(canvas.height > 10), 1, 0, 1))
    title = area._replace(height=max(area.height - THUMB, 1))
    y = canvas.paragraph(title, prompt.title, "accent bold" if prompt.urgent else "dim")
    if prompt.aside and width_of((Span(prompt.title), prompt.aside)) < area.width:
        canvas.line(area.right - width_of([prompt.aside]), area.y, [prompt.aside])
    area = _from_row(area, y)
    cards = [option for option in prompt.options if option.target is not None]
    words = [option.line[0] for option in prompt.options if option.target is None]
    if cards:
        # Words that have no room are tapped to read on, so they need a thumb's rows too.
        room = area.shrink((0, 0, THUMB if words else 0, 0))
        area = _from_row(area, _draw_cards(canvas, room, cards, prompt.at or 0))
    if prompt.keypad:
        height = EASY if area.height > EASY + 1 else THUMB
        area, keypad = area.split_horizontal(max(area.height - height, 0))
        draw_buttons(canvas, keypad, prompt.keypad)
    if prompt.slider:
        for x, span in enumerate(prompt.slider, start=area.x):
            canvas.line(x, area.y + (area.height - 1) // 2, [span._replace(target=None)])
            canvas.target(Region(x, area.y, 1, area.height), span.target)
    _draw_words(canvas, area, [Span(prompt.text), *words], page)


def _from_row(area: Region, y: int) -> Region:
    return Region(area.x, y, area.width, max(area.bottom - y, 0))


def _draw_words(canvas: Canvas, area: Region, sentences: list[Span], page: int) -> None:
    if sum(len(wrap(each.text, area.width)) for each in sentences) > area.height:
        draw_prose(canvas, area, " ".join(each.text for each in sentences), "text", page)
        return
    for sentence in sentences:
        area = _from_row(area, canvas.paragraph(area, sentence.text, sentence.pen))


def _draw_cards(canvas: Canvas, area: Region, cards: Sequence[Option], at: int) -> int:
    """The page with the cursor on it. Returns the row after them."""
    pitch = EASY if area.height >= EASY * min(len(cards), 4) else THUMB
    shown = min(max(area.height // pitch, 1), len(cards))
    first = at // shown * shown
    area = area._replace(height=shown * pitch)
    if shown < len(cards):
        area, pager = area.split_vertical(-_PAGER_WIDTH)
        _draw_pager(canvas, pager.shrink((0, 0, 0, 1)), cards[:first], cards[first + shown :])
    for index, option in enumerate(cards[first : first + shown]):
        place = Region(area.x, area.y + index * pitch, area.width, pitch)
        lines, here = _lines(option, place.width - 2), first + index == at
        y = draw_card(canvas, place, "select" if here else "panel", len(lines))
        canvas.text(place.x, y, "▶" * here, "accent bold")
        for offset, line in enumerate(lines):
            canvas.line(place.x + 2, y + offset, line, place.right)
        canvas.target(place, option.target)
    return area.bottom


def _draw_pager(
    canvas: Canvas, area: Region, above: Sequence[Option], below: Sequence[Option]
) -> None:
    """Buttons that say how many more cards there are each way, and show them."""
    up = Span(f"▲{len(above)}", "accent bold", target=above and Reveal(above[-1].target))
    down = Span(f"▼{len(below)}", "accent bold", target=below and Reveal(below[0].target))
    if area.height < 2 * THUMB:  # room for one, which goes round
        first = Reveal(above[0].target) if above else None
        draw_button(canvas, area, down if below else up._replace(target=first))
        return
    for half, label in zip(area.split_horizontal(area.height // 2), (up, down), strict=True):
        if label.target:
            draw_button(canvas, half, label)


def _lines(option: Option, width: int) -> list[Line]:
    """One line if the option has a form that is short enough, or else its words on a second."""
    forms = [form for form in (option.line, option.brief) if form]
    if fitting := [form for form in forms if width_of(form) <= width]:
        return fitting[:1]
    splittable = (form for form in forms if max(width_of(form[:-1]), width_of(form[-1:])) <= width)
    *head, words = next(splittable, forms[-1])
    if head:
        return [tuple(head), (words._replace(text=words.text.strip()),)]
    first, *rest = wrap(words.text, width)
    return [(words._replace(text=text),) for text in (first, " ".join(rest))]
