"""The sizes of window that the screens are laid out for, and their classes in `app.tcss`."""

from textual.geometry import Size

SMALLEST = Size(40, 24)
_FULL_WIDTH = 80

WIDTHS = [
    (0, "-too-narrow"),
    (SMALLEST.width, "-small"),
    (_FULL_WIDTH, "-narrow"),
    (118, "-wide"),
    (160, "-vast"),
]
HEIGHTS = [
    (0, "-too-low"),
    (SMALLEST.height, "-low"),
    (30, "-short"),
    (36, "-medium"),
    (40, "-tall"),
    (54, "-towering"),
]


def is_too_small(window: Size) -> bool:
    return window.width < SMALLEST.width or window.height < SMALLEST.height


def is_small(window: Size) -> bool:
    """Whether it gets a phone's layout: one column, with targets for a thumb."""
    return window.width < _FULL_WIDTH


def classes_for(window: Size) -> str:
    return " ".join(
        next(name for least, name in reversed(breakpoints) if cells >= least)
        for breakpoints, cells in ((WIDTHS, window.width), (HEIGHTS, window.height))
    )
