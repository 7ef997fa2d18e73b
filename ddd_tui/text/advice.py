"""A hint in words, for the screen and the line mode alike."""

from ai.findings import Hint
from ddd_tui.engine import Move, Seating, Take
from ddd_tui.text.summary import percent
from ddd_tui.text.translator import Translator


def heading(say: Translator, hint: Hint) -> str:
    """A hint's title: what its figures are chances of, and whether they are estimates."""
    goal = "win" if hint.for_place is None else "place"
    return say(f"hint.{goal}" if hint.exact else f"hint.{goal}_estimate")


def ranking(say: Translator, seating: Seating, hint: Hint) -> list[tuple[Move, str]]:
    """A hint's moves and chances, best first. Picks of the same owners' dice are listed once."""
    rows: dict[object, tuple[Move, str]] = {}
    for move, chance in hint.choices:
        kind = frozenset(map(seating.seat_of, move.colours)) if isinstance(move, Take) else move
        rows.setdefault(kind, (move, percent(say, chance)))
    return list(rows.values())


def reason(say: Translator, hint: Hint) -> str:
    facts: dict[str, object] = dict(hint.facts)
    if isinstance(numbers := facts.get("numbers"), tuple):
        facts |= {"numbers": ", ".join(map(str, numbers)), "count": len(numbers)}
    return say(f"reason.{hint.reason}", **facts)
