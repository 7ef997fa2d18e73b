"""Turns a canvas's pens and characters into what one terminal should be sent."""

import unicodedata
from functools import cache

from rich.cells import cell_len
from rich.style import Style

from ddd_tui.config.settings import DEFAULT_THEME, THEMES
from ddd_tui.engine import Colour
from ddd_tui.ui.look.palette import palette
from ddd_tui.ui.look.terminal import Depth

_TO_ASCII = str.maketrans(
    "━●○★▶◀▲▼·×▀▄█▕┊│─…–—‘’“”„◆▪",
    '=oo*><^v-x# #|:|-.--\'\'"""*.',
)
# Without colour, these grounds are shown by reversing the text on them.
_SOLID = {*Colour, "select", "gold", "silver", "bronze"}


class Look:
    """One theme on one kind of terminal. Get one from `look_for`, which shares them."""

    def __init__(self, theme: str, depth: Depth, unicode: bool) -> None:
        self.depth = depth
        self.unicode = unicode
        self.fine = unicode and depth > Depth.BASIC
        """Whether shading and part-filled cells can be drawn."""
        self._palette = palette(theme, depth)
        self.striped = self.fine and self._palette["felt"] != self._palette["stripe"]
        """Whether the board's stripes show by their colour alone."""
        self._styles: dict[tuple[str, str], Style] = {}

    def style(self, pen: str, ground: str) -> Style:
        """A pen is a tone and then any of `bold` and `underline`; a ground is a tone."""
        if (style := self._styles.get((pen, ground))) is None:
            tone, *effects = pen.split()
            if self.depth is Depth.NONE:
                style = Style(reverse=ground in _SOLID or None)
            else:
                style = Style(color=self._palette[tone], bgcolor=self._palette[ground])
            style = self._styles[pen, ground] = style + Style.parse(" ".join(effects) or "none")
        return style

    def characters(self, text: str) -> str:
        if self.unicode or text.isascii():
            return text
        return "".join(map(_as_ascii, text.translate(_TO_ASCII)))


@cache
def look_for(theme: str, depth: Depth, unicode: bool) -> Look:
    return Look(theme if theme in THEMES else DEFAULT_THEME, depth, unicode)


def _as_ascii(character: str) -> str:
    """The letter without its accent, or else question marks of the same width."""
    if character.isascii():
        return character
    plain = unicodedata.normalize("NFKD", character)[0]
    width = cell_len(character)
    return plain if plain.isascii() and width == 1 else "?" * width
