"""A menu on a small screen: a card for each item, high enough to tap."""

from collections.abc import Sequence
from math import ceil

from rich.cells import cell_len
from textual.geometry import Region

from ddd_tui.ui.drawing.buttons import EASY, THUMB, draw_buttons, draw_card
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.pages import column_of, draw_pager, draw_prose
from ddd_tui.ui.drawing.text import Line, Span, pad, width_of, wrap
from ddd_tui.ui.widgets.menu.entries import FIELD, Arrow, Entry, Listing, Peek

_FIELD = 15  # the narrowest text field that can stand beside its label
_SIDE = 5  # columns of a target at a card's end
_THREE_CARDS = 5 * EASY  # rows for a page of three high cards, its pager and a description
_ROOMY = 26  # rows from which a list with several pages has the higher cards


def draw_cards(canvas: Canvas, listing: Listing, about_page: int) -> None:
    items, cursor, _ = listing
    area = column_of(canvas)
    pitch, shown = _layout(area, items)
    first = cursor // shown * shown
    rows = range(first, min(first + shown, len(items)))
    paged = shown < len(items)
    height = (shown if paged else len(rows)) * pitch
    flush = bool(items) and items[first].value is not None  # a stepper has no margin of its own
    top = int(area.height - height - paged * pitch > (THUMB if flush else EASY))
    cards = Region(area.x, top, area.width, height)
    varied = any(item.about != items[0].about for item in items)  # or there is nothing to ask
    for row in rows:
        place = Region(area.x, top + (row - first) * pitch, area.width, pitch)
        item = items[row] if varied else items[row]._replace(about="")
        _draw_item(canvas, place, item, row, row == cursor)
    below = Region(area.x, cards.bottom, area.width, area.height - cards.bottom)
    if paged:
        pager, below = below.split_horizontal(pitch)
        page, pages = first // shown, ceil(len(items) / shown)
        back, onward = (Peek((page + step) % pages * shown) for step in (-1, 1))
        draw_pager(canvas, pager, page, pages, back, onward)
    text, pen = listing.footnote
    gap = int(pitch == THUMB and not paged and len(wrap(text, area.width)) < below.height)
    draw_prose(canvas, below.shrink((gap, 0, 0, 0)), text, pen, about_page, centre=True)


def draw_typing(canvas: Canvas, listing: Listing, buttons: Line, about_page: int) -> None:
    """Only the item that is being typed in, at the top: a phone's keyboard covers the rest."""
    item, area = listing.items[listing.cursor], column_of(canvas)
    canvas.fill(Region(area.x, 1, area.width, 4), "select")
    canvas.line(area.x + 2, 1, [Span(item.label, "accent bold")], area.right)
    _draw_field(canvas, Region(area.x + 2, 3, area.width - 4, 1), item, current=True)
    draw_buttons(canvas, Region(area.x, 5, area.width, EASY), buttons)
    draw_prose(canvas, area.shrink((8, 0, 0, 0)), *listing.footnote, about_page, centre=True)


def _layout(area: Region, items: Sequence[Entry]) -> tuple[int, int]:
    """The rows of a card, and the cards on a page. Some rows are kept for the description."""
    height, count = area.height, len(items)
    # Low cards with two lines would run into one another.
    high = height >= _THREE_CARDS and any(_needs_two_lines(item, area) for item in items)
    for pitch in (EASY,) if high else (EASY, THUMB):
        if count * pitch + THUMB <= height:
            return pitch, max(count, 1)
    pitch = EASY if high or height >= _ROOMY else THUMB
    return pitch, max(height // pitch - 2, 1)


def _needs_two_lines(item: Entry, place: Region) -> bool:
    lines = _lines(Span(item.label), item.badge, _inside(item, place).width)
    return item.value is None and len(lines) > 1


def _inside(item: Entry, place: Region) -> Region:
    return place.shrink((0, _SIDE if item.about else 1, 0, 3))


def _draw_item(canvas: Canvas, place: Region, item: Entry, row: int, here: bool) -> None:
    canvas.target(place, row)
    if item.value is not None:
        _draw_stepper(canvas, place, item, row, here)
        return
    inside = _inside(item, place)
    label = Span(item.label, item.pen(here))
    lines = _lines(label, item.badge, inside.width)
    field = inside.shrink((0, 0, 0, max(cell_len(item.label) + 1, inside.width // 2)))
    under = item.text is not None and field.width < _FIELD
    ground = "select" if here else "panel"
    y = draw_card(canvas, place, ground, 2 if under else len(lines))
    if under and place.height >= EASY and canvas.look.fine:  # or the field would be a notch
        canvas.text(place.x, y + 2, "▀" * place.width, ground)
    canvas.text(place.x + 1, y, "▶" * here, "accent bold")
    for offset, line in enumerate(lines):
        canvas.line(inside.x, y + offset, line, inside.right)
    if item.text is not None:
        _draw_field(
            canvas, (inside if under else field)._replace(y=y + under, height=1), item, here
        )
    if item.about:
        canvas.text(place.right - 3, y, "?", "accent" if here else "dim")
        canvas.target(Region(place.right - _SIDE, place.y, _SIDE, place.height), Peek(row))


def _lines(label: Span, badge: Line, width: int) -> list[Line]:
    """The label with the badge at the right: on one line if they fit, or else on two."""
    first, *rest = [label.text] if cell_len(label.text) <= width else wrap(label.text, width)
    texts = [first]
    if rest or cell_len(first) + width_of(badge) >= width + (not badge):
        texts.append(" ".join(rest))
    texts[-1] = pad(texts[-1], max(width - width_of(badge), 0))
    *above, last = [(label._replace(text=text),) for text in texts]
    return [*above, (*last, *badge)]


def _draw_stepper(canvas: Canvas, place: Region, item: Entry, row: int, here: bool) -> None:
    """The label and the value, between the two arrows. Low cards stay apart by using one line."""
    inside = place.shrink((0, _SIDE, 0, _SIDE))
    label = Span(item.label.strip(), "accent bold" if here else "dim")
    value = (Span(item.value or ""), *((Span(" "), *item.badge) if item.badge else ()))
    one_line = place.height < EASY and width_of((label, *value)) < inside.width
    y = draw_card(canvas, place, "select" if here else "panel", 2 - one_line)
    if one_line:
        canvas.line(inside.x, y, [label])
        canvas.line(inside.right - width_of(value), y, value)
    else:
        canvas.centred(y, label, within=inside)
        canvas.centred(y := y + 1, *value, within=inside)
    for x, arrow, step in ((place.x, "◀", -1), (inside.right, "▶", 1)):
        canvas.text(x + 2, y, arrow, "accent")
        canvas.target(Region(x - 1, place.y, _SIDE + 2, place.height), Arrow(row, step))


def _draw_field(canvas: Canvas, line: Region, item: Entry, current: bool) -> None:
    canvas.line(line.x, line.y, [Span(pad(f" {item.text}", line.width), "text", "page")])
    if current:
        canvas.target(line.shrink((0, 0, 0, 1)), FIELD)
