"""Which keys are worth naming at each moment of a game, and which buttons it has for tapping."""

from ddd_tui.text import Translator
from ddd_tui.ui.drawing.buttons import buttons_fit
from ddd_tui.ui.model.cursors import Asking, Picking, Placing, Ranked, Typing
from ddd_tui.ui.model.scene import Scene
from ddd_tui.ui.widgets.bars import KeyHint

_CHOOSE = KeyHint("arrows", "choose")
_UNDO = KeyHint("u", "undo", "u")
_RESIGN = KeyHint("x", "resign", "x")
_HINT = KeyHint("h", "hint", "h")
_RULES = KeyHint("question", "rules", "question_mark")
_MENU = KeyHint("esc", "menu", "escape")
_MORE = KeyHint("i", "more", "i")
ROLLS = KeyHint("d", "rolls", "d")
_MOST_IN_BAR = 2  # beside More and the way out


def hints_for(scene: Scene, playing: bool) -> tuple[KeyHint, ...]:
    view = scene.view
    # Beside the aids there is no room to name it, and nobody is kept waiting.
    resign = (_RESIGN,) if not view.aids and any(map(view.may_resign, scene.seats)) else ()
    aids = (_HINT, _UNDO) if view.aids else resign
    hints: tuple[KeyHint, ...]
    match scene.cursor:
        case Picking(taken=()):
            hints = (_CHOOSE, _enter("take"), *aids)
        case Picking() as cursor:
            put_back = KeyHint("backspace", "put_back", "backspace")
            hints = (
                (_enter("roll"), put_back) if cursor.ready else (_CHOOSE, _enter("take"), put_back)
            )
        case Placing():
            hints = (_CHOOSE, _enter("place"), *aids)
        case Typing(numbers=(_, *_)):
            correct = KeyHint("backspace", "correct", "backspace")
            hints = (KeyHint("numbers", "type"), _enter("confirm"), correct)
        case Typing():
            hints = (KeyHint("numbers", "type"), _enter("confirm"), *aids[1:])
        case Ranked():
            hints = (_CHOOSE, _enter("play_it"), KeyHint("h", "close_hint", "h"))
        case Asking():
            hints = (_CHOOSE, _enter("confirm"))
        case _:
            hints = (KeyHint("any", "skip", "enter"),) if playing else resign
    return (*hints, _RULES, _MENU)


def buttons_for(scene: Scene, *others: KeyHint) -> tuple[KeyHint, ...]:
    """The most needed first, and the way out last. They stay put from one moment to the next."""
    view = scene.view
    aids = (_HINT, _UNDO) if view.aids else ()
    resign = (_RESIGN,) if any(map(view.may_resign, scene.seats)) else ()
    return (*aids, *others[:1], _RULES, ROLLS, *others[1:], *resign, _MENU)


def divided(
    say: Translator, buttons: tuple[KeyHint, ...], width: int
) -> tuple[tuple[KeyHint, ...], tuple[KeyHint, ...]]:
    """Those that go under the board, and those that are found under More."""
    *rest, leave = buttons
    for count in range(_MOST_IN_BAR, -1, -1):
        bar = (*rest[:count], _MORE, leave)
        if buttons_fit([button.label(say) for button in bar], width - 2):
            break
    return bar, tuple(rest[count:])


def _enter(purpose: str) -> KeyHint:
    return KeyHint("enter", purpose, "enter")
