"""Which keys are worth naming at each moment of a game."""

from ddd_tui.ui.model.cursors import Asking, Picking, Placing, Ranked, Typing
from ddd_tui.ui.model.scene import Scene
from ddd_tui.ui.widgets.bars import KeyHint

_CHOOSE = KeyHint("arrows", "choose")
_UNDO = KeyHint("u", "undo", "u")
_RESIGN = KeyHint("x", "resign", "x")
_ALWAYS = (KeyHint("question", "rules", "question_mark"), KeyHint("esc", "menu", "escape"))


def hints_for(scene: Scene, playing: bool) -> tuple[KeyHint, ...]:
    view = scene.view
    # Beside the aids there is no room to name it, and nobody is kept waiting.
    resign = (_RESIGN,) if not view.aids and any(map(view.may_resign, scene.seats)) else ()
    aids = (KeyHint("h", "hint", "h"), _UNDO) if view.aids else resign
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
    return (*hints, *_ALWAYS)


def _enter(purpose: str) -> KeyHint:
    return KeyHint("enter", purpose, "enter")
