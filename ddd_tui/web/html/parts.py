"""A part of a page is one macro of a template with its arguments, and is sent when those change."""

from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import cast

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ddd_tui.bus.lobby_view import LEADERBOARD_PAGE
from ddd_tui.bus.progress import PUZZLES_A_DAY
from ddd_tui.bus.room_view import LONGEST_CHAT
from ddd_tui.config.keys import KEYS, SHORTCUTS
from ddd_tui.engine import Colour, Take
from ddd_tui.pages.blocks import captions, club, game, training
from ddd_tui.pages.blocks.common import METALS
from ddd_tui.text import (
    Translator,
    accuracy,
    board,
    debrief,
    lineup,
    night,
    progress,
    quiz,
    summary,
)
from ddd_tui.text import club as club_words
from ddd_tui.training.figures import shown
from ddd_tui.web.html import figures

Part = tuple[object, ...]
"""`template.macro`, and what that takes after `say`."""


def render(say: Translator, part: Part) -> Markup:
    return _macro(cast(str, part[0]))(say, *part[1:])


@cache
def _macro(name: str) -> Callable[..., Markup]:
    template, macro = name.split(".")
    module = _ENVIRONMENT.get_template(f"{template}.html").module
    return cast(Callable[..., Markup], getattr(module, macro))


@lru_cache(maxsize=8192)  # a game is the same few dice and turns, again and again
def _cached(say: Translator, *part: object) -> Markup:
    return render(say, part)


def _die(colour: Colour, number: int = 0, own: bool = False) -> Markup:
    return _cached(Translator(), "dice.die", colour, number, own)


def _upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


_ENVIRONMENT = Environment(
    loader=FileSystemLoader(Path(__file__).parents[1] / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_ENVIRONMENT.filters["label"] = _upper_first
_ENVIRONMENT.tests["pick"] = lambda move: isinstance(move, Take)
_ENVIRONMENT.globals |= {
    "KEYS": KEYS,
    "SHORTCUTS": SHORTCUTS,
    "METALS": METALS,
    "LEADERBOARD_PAGE": LEADERBOARD_PAGE,
    "LONGEST_CHAT": LONGEST_CHAT,
    "PUZZLES_A_DAY": PUZZLES_A_DAY,
    "shown": shown,
    "die": _die,
    "cached": _cached,
    "figures": figures,
    "captions": captions,
    "club": club,
    "game": game,
    "training": training,
    "words": {
        "accuracy": accuracy,
        "board": board,
        "club": club_words,
        "debrief": debrief,
        "lineup": lineup,
        "night": night,
        "progress": progress,
        "quiz": quiz,
        "summary": summary,
    },
}
