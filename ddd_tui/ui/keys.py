"""Which key stands for which of a page's actions. Pages know none of this."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ddd_tui.pages.blocks.common import Offer
from ddd_tui.pages.view import PageView
from ddd_tui.text import Translator


class KeyHint(NamedTuple):
    """Message keys for a key's name and its purpose. A click presses `key`, if there is one."""

    name: str
    purpose: str = ""
    key: str | None = None
    button: bool = True
    """Whether a player who taps needs it, or has something else on the screen that does it."""
    words: str = ""
    """A page's own, in place of `purpose`."""

    def meaning(self, say: Translator) -> str:
        return self.words or say(f"do.{self.purpose}")

    def label(self, say: Translator) -> str:
        """For its button."""
        words = self.meaning(say)
        return words[0].upper() + words[1:]


CHOOSE = KeyHint("arrows", "choose")
CONFIRM = KeyHint("enter", "confirm", "enter", button=False)
GO_BACK = KeyHint("esc", "back", "escape")
PREVIOUS = KeyHint("left", "previous", "left")
NEXT = KeyHint("right", "next", "right")

SHORTCUTS = {
    "quick": "g",
    "continue": "c",
    "puzzles": "d",
    "ladder": "h",
    "practice": "e",
    "progress": "y",
    "new": "n",
    "past": "p",
    "learn": "t",
    "rules": "r",
    "settings": "s",
    "quit": "q",
    "find": "f",
    "lobby": "l",
    "night": "k",
    "host": "o",
    "members": "w",
    "chat": "c",
    "leaders": "l",
    "results": "r",
    "nights": "n",
    "challenge": "c",
    "add": "a",
    "copy": "c",
    "look": "v",
    "try": "p",
    "race": "g",
    "dice": "d",
    **{number: number for number in "123456"},
}
"""By the id of an item."""

KEYS = {
    # Anywhere
    "rules": "question_mark f1",
    "say": "t",
    "mute": "m",
    "join": "j",
    "quit": "q",
    "members": "w",
    "costliest": "c",
    # Of a game in a list
    "game": "enter",
    "match": "enter",
    "review": "v",
    "continue": "c",
    "delete": "x delete",
    # On the board
    "hint": "h",
    "undo": "u",
    "resign": "x",
    "rolls": "d",
    "next": "enter space",
    "previous": "left",
    "following": "right enter space",
    # In a replay
    "turn_back": "left backspace",
    "turn_on": "right",
    "round_back": "up pageup",
    "round_on": "down pagedown",
    "start": "home",
    "end": "end",
    "autoplay": "enter space",
    "mistake": "n",
    "answer": "h",
    "try_move": "m",
    "play_from": "t",
    "chart": "v",
    # In a club night. On the board, `p` takes a purple die.
    "pause": "p",
    "play": "p",
    "to_game": "enter",
    "pause_after": "s",
    "play_after": "s",
}
"""By the id of an offer. The first is the one that is named."""

_NAMES = {"question_mark": "question", "escape": "esc"}
_HAVE_NO_BUTTON = ("game", "match", "autoplay")


def offer_for(key: str, offers: Iterable[Offer]) -> Offer | None:
    """Of two with the same key, the one that has a label."""
    keyed = [offer for offer in offers if key in KEYS.get(offer.id, "").split()]
    return max(keyed, key=lambda offer: bool(offer.label), default=None)


def hints_of(offers: Iterable[Offer]) -> tuple[KeyHint, ...]:
    return tuple(_hint(offer) for offer in offers if offer.label and offer.id in KEYS)


def back_hint(view: PageView) -> tuple[KeyHint, ...]:
    return () if view.back is None else (GO_BACK._replace(words=view.back),)


@lru_cache(maxsize=256)
def _hint(offer: Offer) -> KeyHint:
    key = KEYS[offer.id].split()[0]
    return KeyHint(_NAMES.get(key, key), "", key, offer.id not in _HAVE_NO_BUTTON, offer.label)
