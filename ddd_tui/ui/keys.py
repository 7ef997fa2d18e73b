"""The hints that name the keys for a page's actions."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ddd_tui.config.keys import KEYS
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
