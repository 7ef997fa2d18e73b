"""Which keys are worth naming at each moment of a game, and which buttons it has for tapping."""

from ddd_tui.pages.blocks.game import Board, Choose
from ddd_tui.pages.view import PageView
from ddd_tui.text import Translator
from ddd_tui.ui.drawing.buttons import buttons_fit
from ddd_tui.ui.keys import CHOOSE, KeyHint, back_hint, hints_of
from ddd_tui.ui.model.cursors import Asking, Picking, Placing, Ranked, Typing
from ddd_tui.ui.model.scene import Scene
from ddd_tui.ui.widgets.bars import buttons_of

_MORE = KeyHint("i", "more", "i")
_MOST_IN_BAR = 2  # beside More and the way out
_AIDS = ("hint", "undo")
_PLACED = (*_AIDS, "resign", "rules", "rolls")
"""The offers that have places of their own. Others come between them."""


def hints_for(scene: Scene, view: PageView) -> tuple[KeyHint, ...]:
    # Beside the aids there is no room to name resigning, and nobody is kept waiting.
    aids = _named(view, *_AIDS) or _named(view, "resign")
    board = view.block(Board)
    assert board
    answers = isinstance(board.asked, Choose) and board.asked.one_try
    hints: tuple[KeyHint, ...]
    match scene.cursor:
        case Picking(taken=()):
            hints = (CHOOSE, _enter("take"), *aids)
        case Picking(ready=ready):
            last = (_enter("answer" if answers else "roll"),) if ready else (CHOOSE, _enter("take"))
            hints = (*last, KeyHint("backspace", "put_back", "backspace"))
        case Placing():
            hints = (CHOOSE, _enter("answer" if answers else "place"), *aids)
        case Typing(numbers=numbers):
            correct = (KeyHint("backspace", "correct", "backspace"),)
            hints = (
                KeyHint("numbers", "type"),
                _enter("confirm"),
                *(correct if numbers else aids[1:]),
            )
        case Ranked() | Asking() if board.explores:
            return (_enter("play_it"), *reversed(_others(view)), *back_hint(view))
        case Ranked(playable=True):
            hints = (CHOOSE, _enter("play_it"), *_named(view, "hint"))
        case Ranked():
            return (KeyHint("up_down", "compare", "down"), *_others(view), *back_hint(view))
        case Asking():
            hints = (CHOOSE, _enter("confirm"))
        case _ if view.offer("skip"):
            hints = (KeyHint("any", "skip", "enter"),)
        case _:
            hints = () if scene.view.aids else aids
    rules = () if board.timeline else _named(view, "rules")
    return (*hints, *rules, *_others(view), *back_hint(view))


def buttons_for(
    say: Translator, view: PageView, width: int
) -> tuple[tuple[KeyHint, ...], tuple[KeyHint, ...]]:
    """Those that go under the board, and those that are found under More. They stay put."""
    board, others = view.block(Board), buttons_of(_others(view))
    if board and board.timeline:
        buttons = (*reversed(others), *_named(view, "rolls"))
    else:
        first = (*_named(view, *_AIDS), *others[:1], *_named(view, "rules", "rolls"))
        buttons = (*first, *others[1:], *_named(view, "resign"))
    for count in range(_MOST_IN_BAR, -1, -1):
        bar = (*buttons[:count], _MORE, *back_hint(view))
        if buttons_fit([button.label(say) for button in bar], width - 2):
            break
    return bar, buttons[count:]


def _named(view: PageView, *ids: str) -> tuple[KeyHint, ...]:
    return hints_of(filter(None, map(view.offer, ids)))


def _others(view: PageView) -> tuple[KeyHint, ...]:
    return hints_of(offer for offer in view.offers if offer.id not in _PLACED)


def _enter(purpose: str) -> KeyHint:
    return KeyHint("enter", purpose, "enter")
