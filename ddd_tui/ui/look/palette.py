"""A theme's tones as colours of a given depth."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from rich.color import Color, blend_rgb, parse_rgb_hex
from rich.color_triplet import ColorTriplet

from ddd_tui.config.themes import read_theme
from ddd_tui.engine import Colour
from ddd_tui.ui.look.terminal import Depth

_BLACK = ColorTriplet(0, 0, 0)
_SHADES = (0.14, 0.3)
_EXTENDED = range(16, 256)  # the first sixteen differ from terminal to terminal


@cache
def palette(theme: str, depth: Depth) -> dict[str, Color]:
    """Every tone by name. A die's are `R`, `R.pip`, `R.edge`, `R.text` for its name, and
    `R.ghost` with `R.glow` on it for a preview. `good.1` to `danger.2` are grounds for text."""
    if depth <= Depth.BASIC:
        return _basic()
    data = read_theme(theme)
    tones = _true_tones(data)
    if depth is Depth.TRUE:
        return {name: Color.from_triplet(tone) for name, tone in tones.items()}
    numbers = {name: _nearest(tone) for name, tone in tones.items()} | data.get("256", {})
    return {name: Color.from_ansi(number) for name, number in numbers.items()}


def _true_tones(data: dict[str, Any]) -> dict[str, ColorTriplet]:
    tones = {name: parse_rgb_hex(value[1:]) for name, value in data["tones"].items()}
    for name in ("good", "danger"):
        for depth, share in enumerate(_SHADES, start=1):
            tones[f"{name}.{depth}"] = blend_rgb(tones["panel"], tones[name], share)
    for colour in Colour:
        face, pip = (parse_rgb_hex(data["dice"][colour][part][1:]) for part in ("face", "pip"))
        tones |= {
            colour: face,
            f"{colour}.pip": pip,
            f"{colour}.edge": blend_rgb(face, _BLACK, 0.4),
            f"{colour}.ghost": blend_rgb(face, tones["felt"], 0.72),
            f"{colour}.glow": blend_rgb(face, tones["chalk"], 0.7),
            f"{colour}.text": blend_rgb(face, tones["text"], 0.68),
        }
    return tones


def _basic() -> dict[str, Color]:
    data = tomllib.loads(Path(__file__).with_name("sixteen.toml").read_text(encoding="utf-8"))
    tones = dict(data["tones"])
    tones |= {"good.1": "black", "danger.1": "black", "good.2": "green", "danger.2": "red"}
    for colour in Colour:
        face, pip = data["dice"][colour]["face"], data["dice"][colour]["pip"]
        parts = {"": face, ".pip": pip, ".edge": "black", ".ghost": "black"}
        parts |= dict.fromkeys((".glow", ".text"), data["dice"][colour]["text"])
        tones |= {colour + part: name for part, name in parts.items()}
    return {tone: Color.parse(name) for tone, name in tones.items()}


def _nearest(tone: ColorTriplet) -> int:
    def distance(number: int) -> int:
        red, green, blue = _extended()[number]
        return (
            3 * (red - tone.red) ** 2 + 4 * (green - tone.green) ** 2 + 2 * (blue - tone.blue) ** 2
        )

    return min(_EXTENDED, key=distance)


@cache
def _extended() -> dict[int, ColorTriplet]:
    return {number: Color.from_ansi(number).get_truecolor() for number in _EXTENDED}
