"""The geometry of what the templates draw: a review's chart, and a QR code."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

import segno
from markupsafe import Markup

from ddd_tui.pages.blocks.game import Chart


def bands(chart: Sequence[Sequence[float]]) -> list[str]:
    """For each seat, the corners of its band in a square of 100, with seat 0 at the bottom."""
    edges = [
        [f"{across(chart, turn):.1f},{100 - 100 * top:.1f}" for turn, top in enumerate(tops)]
        for tops in zip(*(accumulate(chances, initial=0.0) for chances in chart), strict=True)
    ]
    return [" ".join((*upper, *reversed(lower))) for lower, upper in pairwise(edges)]


def across(chart: Sequence[object], turn: int) -> float:
    return 100 * turn / max(len(chart) - 1, 1)


def ticks(chart: Chart) -> range:
    turns = len(chart.review.chart)
    step = 10 * (turns // 80 + 1)
    return range(step, turns - step // 3, step)


@lru_cache(maxsize=64)
def qr_code(text: str) -> Markup:
    """Dark on light in every theme: not every scanner reads the reverse."""
    code = segno.make_qr(text, error="L")
    return Markup(code.svg_inline(omitsize=True, border=2, light="#fff", svgclass="qr"))
