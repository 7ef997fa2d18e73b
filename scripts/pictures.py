"""A screen's lines as an image, the way a terminal with DejaVu Sans Mono would paint them."""

from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.style import Style
from textual.strip import Strip

CELL_WIDTH, CELL_HEIGHT = 10, 20
_FONT_SIZE, _BASELINE = 16, 15

# Block characters are drawn as rectangles, so that they meet: left, top, right, bottom in eighths.
_BLOCKS = {block: (0, 7 - index, 8, 8) for index, block in enumerate("▁▂▃▄▅▆▇█")}
_BLOCKS |= {"▀": (0, 0, 8, 4), "▕": (7, 0, 8, 8)}

Rgb = tuple[int, int, int]


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    name = "DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf"
    try:
        return ImageFont.truetype(name, _FONT_SIZE)
    except OSError:
        raise SystemExit(f"{name} is not installed. Debian has it in fonts-dejavu-core.") from None


def picture(strips: Sequence[Strip]) -> Image.Image:
    image = Image.new("RGB", (strips[0].cell_length * CELL_WIDTH, len(strips) * CELL_HEIGHT))
    draw = ImageDraw.Draw(image)
    for row, strip in enumerate(strips):
        x, y = 0, row * CELL_HEIGHT
        for text, style, _ in strip:
            style = style or Style()
            ink, ground = _colours(style)
            draw.rectangle((x, y, x + cell_len(text) * CELL_WIDTH - 1, y + CELL_HEIGHT - 1), ground)
            for character in text:
                _draw_cell(draw, x, y, character, style, ink)
                x += cell_len(character) * CELL_WIDTH
    return image


def _colours(style: Style) -> tuple[Rgb, Rgb]:
    ink = style.color.get_truecolor() if style.color else (229, 229, 229)
    ground = style.bgcolor.get_truecolor(foreground=False) if style.bgcolor else (0, 0, 0)
    return (ground, ink) if style.reverse else (ink, ground)


def _draw_cell(
    draw: ImageDraw.ImageDraw, x: int, y: int, character: str, style: Style, ink: Rgb
) -> None:
    if character in _BLOCKS:
        left, top, right, bottom = _BLOCKS[character]
        near = (x + round(left * CELL_WIDTH / 8), y + round(top * CELL_HEIGHT / 8))
        draw.rectangle(
            (near, (x + right * CELL_WIDTH // 8 - 1, y + bottom * CELL_HEIGHT // 8 - 1)), ink
        )
    elif character != " ":
        draw.text((x, y + _BASELINE), character, ink, _font(bool(style.bold)), anchor="ls")
    if style.underline:
        draw.line((x, y + _BASELINE + 2, x + CELL_WIDTH - 1, y + _BASELINE + 2), ink)
