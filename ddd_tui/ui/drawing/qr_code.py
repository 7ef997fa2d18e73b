"""A QR code in half blocks, for a phone's camera."""

from functools import lru_cache

from textual.geometry import Region, Size

from ddd_tui.ui.drawing.canvas import Canvas

_MARGIN = 2  # modules of light round it, which a scanner needs to find its corners
_HALVES = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def qr_size(text: str, zoom: int = 1) -> Size:
    rows = _rows(text, zoom)
    return Size(len(rows[0]), len(rows))


def qr_fits(canvas: Canvas, text: str | None, room: Size) -> bool:
    """Never without Unicode, since ASCII has no half blocks."""
    if not (text and canvas.look.unicode):
        return False
    width, height = qr_size(text)
    return width <= room.width and height <= room.height


def draw_qr(canvas: Canvas, x: int, y: int, text: str, zoom: int = 1) -> None:
    """Dark on light in every theme: not every scanner reads the reverse."""
    canvas.fill(Region(x, y, *qr_size(text, zoom)), "silver")
    for row, cells in enumerate(_rows(text, zoom)):
        canvas.blocks(x, y + row, cells, "on_metal")


@lru_cache(maxsize=64)
def _rows(text: str, zoom: int) -> tuple[str, ...]:
    import segno  # only now, since play at home never needs it

    code = segno.make_qr(text, error="L")
    modules = [list(row) for row in code.matrix_iter(scale=zoom, border=_MARGIN)]
    modules += [[0] * len(modules[0])] * (len(modules) % 2)  # a cell holds two
    pairs = zip(modules[::2], modules[1::2], strict=True)
    return tuple("".join(_HALVES[half] for half in zip(*pair, strict=True)) for pair in pairs)
