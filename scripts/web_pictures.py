"""Draw the page's icon, and the picture that a chat app shows beside a link."""

import tomllib
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

PACKAGE = Path(__file__).parents[1] / "ddd_tui"
THEME = tomllib.loads((PACKAGE / "config/themes/dark.toml").read_text(encoding="utf-8"))
TONES = THEME["tones"]
_FINER = 3  # drawn larger and then shrunk, for smooth edges
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # places in a 3 by 3 grid
_LANES = ("P2 G5 G5 O3", "Y1 B4 B4 R6 R6 Y2 Y2 R5", "O6 P3 P3 G1 G1 B2")


class Sheet:
    def __init__(self, width: int, height: int, ground: str) -> None:
        self._image = Image.new("RGB", (width * _FINER, height * _FINER), ground)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, x: float, y: float, width: float, height: float, fill: str, radius=0.0) -> None:
        corners = [round(each * _FINER) for each in (x, y, x + width, y + height)]
        self._draw.rounded_rectangle(corners, radius * _FINER, fill)

    def die(self, x: float, y: float, side: float, name: str) -> None:
        colours, pip = THEME["dice"][name[0]], side * 0.18
        self.box(x, y, side, side, colours["face"], side * 0.16)
        for row, column in (divmod(int(place), 3) for place in _PIPS[int(name[1])]):
            left, top = (side * (0.25 + 0.25 * step) - pip / 2 for step in (column, row))
            self.box(x + left, y + top, pip, pip, colours["pip"], pip / 2)

    def title(self, x: float, y: float, size: int, words: str) -> None:
        font = ImageFont.truetype("DejaVuSansMono-Bold.ttf", size * _FINER)
        self._draw.text((x * _FINER, y * _FINER), words, TONES["accent"], font, anchor="mm")

    def save(self, name: str) -> None:
        self._image.reduce(_FINER).save(PACKAGE / "web" / "static" / name, optimize=True)


def icon(side: int) -> Sheet:
    sheet, unit = Sheet(side, side, TONES["felt"]), side / 192
    sheet.die(20 * unit, 20 * unit, 96 * unit, "Y2")
    sheet.box(62 * unit, 62 * unit, 116 * unit, 116 * unit, TONES["felt"], 22 * unit)
    sheet.die(68 * unit, 68 * unit, 104 * unit, "R5")
    return sheet


def preview() -> Sheet:
    sheet = Sheet(1200, 630, TONES["page"])
    sheet.title(600, 108, 96, "DICE DOMINO DERBY")
    for step in range(5):
        sheet.box(60 + 240 * step, 210, 240, 420, TONES["stripe" if step % 2 else "felt"])
    sheet.box(0, 210, 60, 420, TONES["start"])
    for row in range(14):
        for column in range(4):
            tone = "flag" if (row + column) % 2 else "on_metal"
            sheet.box(1080 + 30 * column, 210 + 30 * row, 30, 30, TONES[tone])
    for lane, dice in enumerate(_LANES):
        for space, name in enumerate(dice.split()):
            sheet.die(66 + 120 * space, 232 + 134 * lane, 108, name)
    return sheet


if __name__ == "__main__":
    icon(192).save("icon.png")
    icon(512).save("icon-large.png")
    preview().save("preview.png")
