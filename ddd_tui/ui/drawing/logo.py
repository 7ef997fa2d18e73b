"""The game's name, and figures, in block letters."""

from ddd_tui.ui.drawing.canvas import Canvas

_LETTERS = {
    "B": "###. #..# ###. #..# #..# ###.",
    "C": ".### #... #... #... #... .###",
    "D": "###. #..# #..# #..# #..# ###.",
    "E": "### #.. ##. #.. #.. ###",
    "I": "# # # # # #",
    "M": "#...# ##.## #.#.# #...# #...# #...#",
    "N": "#..# ##.# #.## #..# #..# #..#",
    "O": ".##. #..# #..# #..# #..# .##.",
    "R": "###. #..# #..# ###. #.#. #..#",
    "Y": "#...# #...# .#.#. ..#.. ..#.. ..#..",
    " ": ". . . . . .",
    "0": ".##. #..# #..# #..# #..# .##.",
    "1": ".#. ##. .#. .#. .#. ###",
    "2": ".##. #..# ...# ..#. .#.. ####",
    "3": "###. ...# .##. ...# ...# ###.",
    "4": "#..# #..# #..# #### ...# ...#",
    "5": "#### #... ###. ...# ...# ###.",
    "6": ".##. #... ###. #..# #..# .##.",
    "7": "#### ...# ..#. .#.. .#.. .#..",
    "8": ".##. #..# .##. #..# #..# .##.",
    "9": ".##. #..# #..# .### ...# .##.",
}
HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}
HEIGHT = 3


def draw_words(canvas: Canvas, y: int, words: str, pen: str, double: bool = False) -> None:
    """Centred, and `HEIGHT` rows high or twice that."""
    for offset, row in enumerate(block_rows(canvas, words, double)):
        canvas.blocks((canvas.width - len(row)) // 2, y + offset, row, pen)


def block_rows(canvas: Canvas, words: str, double: bool = False) -> list[str]:
    """The rows that spell these words, for `Canvas.blocks`."""
    letters = [_LETTERS[letter].split() for letter in words]
    dots = [".".join(row) for row in zip(*letters, strict=True)]
    if double:
        rows = [row.replace(".", "  ").replace("#", "██") for row in dots]
    elif canvas.look.unicode:
        pairs = zip(dots[::2], dots[1::2], strict=True)
        rows = ["".join(HALVES[a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]
    else:
        rows = ["", " ".join(words)]
    return rows
