"""Draw the font in which a browser shows the board's blocks, lines and marks.

A phone's own fonts lack most of them, draw some as emoji, and leave gaps between the rest. These
fill their cells exactly. Letters still come from the browser's monospace font.
"""

from math import cos, pi, sin
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

TARGET = Path(__file__).parents[1] / "ddd_tui" / "web" / "static" / "board.woff"
EM, WIDTH, TOP, BOTTOM = 1000, 602, 950, -250
MIDDLE_X, MIDDLE_Y = WIDTH / 2, (TOP + BOTTOM) / 2
# A shape that touches an edge goes past it, so that rounding leaves no gap. Rows are clipped.
_PAST_SIDE, _PAST_END = 12, 300
_STROKE = 70
# The font claims a lower line than it draws, since the page can stretch a line but not squeeze it.
_ASCENT, _DESCENT = TOP - 100, BOTTOM + 100

Outline = list[tuple[float, float]]
"""Clockwise for ink, and anticlockwise for a hole."""


def box(left: float, top: float, right: float, bottom: float) -> Outline:
    """Its sides are shares of the cell, from the top left."""
    x0, x1 = (x * WIDTH + _PAST_SIDE * ((x == 1) - (x == 0)) for x in (left, right))
    y0, y1 = (TOP - y * (TOP - BOTTOM) + _PAST_END * ((y == 0) - (y == 1)) for y in (top, bottom))
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


def polygon(corners: int, *radii: float, turn: float = 0, shift: float = 0) -> Outline:
    """In the cell's middle, pointing up unless turned. `shift` moves it back from its point."""
    angles = [2 * pi * (turn + corner / corners) for corner in range(corners)]
    x, y = MIDDLE_X - shift * sin(angles[0]), MIDDLE_Y - shift * cos(angles[0])
    around = zip(angles, radii * corners, strict=False)
    return [(x + radius * sin(angle), y + radius * cos(angle)) for angle, radius in around]


def lines(arms: str) -> list[Outline]:
    """From the middle to the left, right, up or down."""
    x, y = _STROKE / WIDTH / 2, _STROKE / (TOP - BOTTOM) / 2
    boxes = {
        "l": box(0, 0.5 - y, 0.5 + x, 0.5 + y),
        "r": box(0.5 - x, 0.5 - y, 1, 0.5 + y),
        "u": box(0.5 - x, 0, 0.5 + x, 0.5 + y),
        "d": box(0.5 - x, 0.5 - y, 0.5 + x, 1),
    }
    return [boxes[arm] for arm in arms]


def shapes() -> dict[str, list[Outline]]:
    arms = ("lr", "ud", "rd", "ld", "ru", "lu", "udr", "udl", "lrd", "lru", "lrud")
    return {
        " ": [],  # a browser takes the height of a line from the first font that has a space
        "▀": [box(0, 0, 1, 0.5)],
        "▔": [box(0, 0, 1, 1 / 8)],
        "▐": [box(0.5, 0, 1, 1)],
        "▕": [box(7 / 8, 0, 1, 1)],
        **{block: [box(0, (7 - n) / 8, 1, 1)] for n, block in enumerate("▁▂▃▄▅▆▇█")},
        **{block: [box(0, 0, (n + 1) / 8, 1)] for n, block in enumerate("▏▎▍▌▋▊▉")},
        **{line: lines(each) for line, each in zip("─│┌┐└┘├┤┬┴┼", arms, strict=True)},
        "┊": [box(0.44, (n + 0.25) / 4, 0.56, (n + 0.75) / 4) for n in range(4)],
        **{tip: [polygon(3, 330, turn=n / 4, shift=80)] for n, tip in enumerate("▲▶▼◀")},
        "▪": [polygon(4, 230, turn=1 / 8)],
        "◆": [polygon(4, 295)],
        "●": [polygon(48, 285)],
        "○": [polygon(48, 285), polygon(48, 285 - _STROKE)[::-1]],
        "★": [polygon(10, 315, 135, shift=20)],
    }


def glyph(outlines: list[Outline]) -> object:
    pen = TTGlyphPen(None)
    for first, *rest in outlines:
        pen.moveTo(first)
        for point in rest:
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def main() -> None:
    names = {ord(character): f"uni{ord(character):04X}" for character in shapes()}
    glyphs = {".notdef": glyph([])} | {names[ord(c)]: glyph(each) for c, each in shapes().items()}
    font = FontBuilder(EM)
    font.updateHead(created=3_850_000_000, modified=3_850_000_000)  # the same bytes every time
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(names)
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({name: (WIDTH, each.xMin) for name, each in glyphs.items()})
    font.setupHorizontalHeader(ascent=_ASCENT, descent=_DESCENT)
    font.setupNameTable({"familyName": "Derby Board", "styleName": "Regular"})
    font.setupOS2(
        sTypoAscender=_ASCENT,
        sTypoDescender=_DESCENT,
        usWinAscent=_ASCENT,
        usWinDescent=-_DESCENT,
        fsType=0,
    )
    font.setupPost()
    font.font.flavor = "woff"
    font.save(TARGET)


if __name__ == "__main__":
    main()
