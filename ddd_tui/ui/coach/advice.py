"""A hint as a ranked list to choose from, and its reason in words."""

from typing import TYPE_CHECKING

from ddd_tui.bus.view import View
from ddd_tui.engine import Move, Take
from ddd_tui.text import Translator
from ddd_tui.text.summary import percent
from ddd_tui.ui.play.cursors import Ranked, Rated

if TYPE_CHECKING:
    from ai.hints import Hint


def ranked(say: Translator, view: View, hint: "Hint") -> Ranked:
    outcomes = {choice.move: choice for choice in view.choices}
    rows: dict[object, Rated] = {}
    for move, chance in hint.choices:
        rows.setdefault(_essence(view, move), Rated(outcomes[move], percent(say, chance)))
    goal = "win" if hint.for_place is None else "place"
    title = say(f"hint.{goal}" if hint.exact else f"hint.{goal}_estimate")
    return Ranked(title, tuple(rows.values()), reason(say, hint))


def reason(say: Translator, hint: "Hint") -> str:
    facts: dict[str, object] = dict(hint.facts)
    if isinstance(numbers := facts.get("numbers"), tuple):
        facts |= {"numbers": ", ".join(map(str, numbers)), "count": len(numbers)}
    return say(f"reason.{hint.reason}", **facts)


def _essence(view: View, move: Move) -> object:
    """Only whose dice are taken matters, so picks that differ in colour alone are listed once."""
    if isinstance(move, Take):
        return frozenset(map(view.position.seating.seat_of, move.colours))
    return move
