"""Names and figures in letters that can be read across a room."""

import unicodedata
from functools import lru_cache

from textual.geometry import Region

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.logo import HALVES, HEIGHT
from ddd_tui.ui.drawing.text import Span, fit, width_of

_GLYPHS = {
    "A": ".#. #.# ### #.# #.#",
    "B": "##. #.# ##. #.# ##.",
    "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###",
    "F": "### #.. ##. #.. #..",
    "G": ".### #... #.## #..# .###",
    "H": "#.# #.# ### #.# #.#",
    "I": "# # # # #",
    "J": "..# ..# ..# #.# .#.",
    "K": "#.# #.# ##. #.# #.#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "##. #.# ##. #.. #..",
    "Q": ".##. #..# #..# #.#. .#.#",
    "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###",
    "V": "#.# #.# #.# #.# .#.",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#.# #.# .#. #.# #.#",
    "Y": "#.# #.# .#. .#. .#.",
    "Z": "### ..# .#. #.. ###",
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# ### ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    ":": ". # . # .",
    ".": ". . . . #",
    "-": ".. .. ## .. ..",
    "_": "... ... ... ... ###",
    "~": ".... .#.# #.#. .... ....",
    " ": ". . . . .",
}
LEFT, CENTRE, RIGHT = 0, 1, 2


def scale_for(canvas: Canvas, area: Region, text: str) -> int:
    """The largest at which it fits: 1 is `HEIGHT` rows high. 0 if it has to stay ordinary text."""
    dots = _dots(text)
    scale = min(area.height // HEIGHT, area.width // len(dots[0])) if dots else 0
    scale = max(scale, 0)
    return scale if canvas.look.unicode else scale // 2 * 2  # ASCII has no half blocks


def draw_large(canvas: Canvas, area: Region, text: str, tone: str, align: int = LEFT) -> int:
    """As large as the area allows, in the middle of its height. Returns the width that it took."""
    if not (scale := scale_for(canvas, area, text)):
        span = Span(fit(text, area.width), f"{tone} bold")
        x = area.x + (area.width - width_of([span])) * align // 2
        return canvas.line(x, area.y + area.height // 2, [span]) - x
    rows = _rows(text, scale)
    x = area.x + (area.width - len(rows[0])) * align // 2
    for y, row in enumerate(rows, area.y + (area.height - len(rows)) // 2):
        canvas.blocks(x, y, row, tone)
    return len(rows[0])


@lru_cache(maxsize=256)
def _dots(text: str) -> tuple[str, ...]:
    """Six rows, of which the first is for accents. None if a letter has no glyph."""
    glyphs: list[list[str]] = []
    for letter in unicodedata.normalize("NFD", text.upper()):
        if letter in _GLYPHS:
            rows = _GLYPHS[letter].split()
            glyphs.append(["." * len(rows[0]), *rows])
        elif glyphs and unicodedata.combining(letter):
            glyphs[-1][0] = f"{glyphs[-1][0][:-1]}#"
        else:
            return ()
    return tuple(".".join(row) for row in zip(*glyphs, strict=True))


@lru_cache(maxsize=256)
def _rows(text: str, scale: int) -> tuple[str, ...]:
    dots = ["".join(dot * scale for dot in row) for row in _dots(text) for _ in range(scale)]
    pairs = zip(dots[::2], dots[1::2], strict=True)
    return tuple("".join(HALVES[a + b] for a, b in zip(*pair, strict=True)) for pair in pairs)
