"""A hint in words, for the screen and the line mode alike."""

from ai.accuracy import ROUNDING
from ai.findings import Hint, Reason, is_certain
from ai.odds import owned
from ddd_tui.engine import Move, Place, Position, Seating, Take, legal_moves
from ddd_tui.text.summary import percent
from ddd_tui.text.translator import Translator

_OF_CHANCES = (Reason.MISSES_FINISH, Reason.GIFT, Reason.LONG_RUN)
_OF_DICE = {
    Reason.OWN_DICE_LATER: "reason.own_dice_sure",
    Reason.THEIR_DICE_LATER: "reason.their_dice_sure",
}
_HORIZONS = {Reason.THEY_FINISH: "within", Reason.YOU_FINISH: "within"}


def heading(say: Translator, hint: Hint) -> str:
    """A hint's title: what its figures are chances of, and whether they are estimates."""
    goal = "win" if hint.for_place is None else "place"
    return say(f"hint.{goal}" if hint.exact else f"hint.{goal}_estimate")


def ranking(say: Translator, seating: Seating, hint: Hint) -> list[tuple[Move, str]]:
    """A hint's moves and chances, best first. Picks of the same owners' dice are listed once."""
    rows: dict[object, tuple[Move, str]] = {}
    for move, chance in hint.choices:
        rows.setdefault(kind_of(seating, move), (move, percent(say, chance)))
    return list(rows.values())


def kind_of(seating: Seating, move: Move) -> object:
    """A value that is the same for moves that come to the same: picks of the same owners' dice."""
    return frozenset(map(seating.seat_of, move.colours)) if isinstance(move, Take) else move


def move_words(say: Translator, position: Position, move: Move) -> str:
    """A move as it is written, but a duel's pick by what matters: whose dice they are."""
    if isinstance(move, Take) and position.seating.players == 2:
        return say(f"pick.own_{owned(position, position.mover, move.colours)}")
    return str(move)


def move_name(say: Translator, position: Position, move: Move) -> str:
    """A move without notation, in as few words as tell it from the others."""
    if isinstance(move, Place):
        alike = sum(isinstance(m, Place) and m.lane == move.lane for m in legal_moves(position))
        lead = {"colour": move.lead.colour, "number": move.lead.number}
        return say("move.lane_and_lead" if alike > 1 else "move.lane", lane=move.lane, **lead)
    if isinstance(move, Take) and position.seating.players > 2:
        return say("move.colours", first=move.colours[0], second=move.colours[1])
    return move_words(say, position, move)


def reason(say: Translator, position: Position, hint: Hint, played: Move | None = None) -> str:
    """Why another move is worse than the best. It is named, unless it is the one `played`."""
    why = hint.why
    facts: dict[str, object] = dict(why.facts)
    for name, value in why.facts.items():
        if isinstance(value, float):
            in_tenths = why.reason in _OF_CHANCES
            facts[name] = percent(say, value) if in_tenths else _whole_percent(value)
        elif isinstance(value, tuple):
            facts[name] = _one_of(say, value)
    if (count := why.facts.get("dice")) is not None:
        facts["count"] = count
    if turns := why.facts.get("turns"):
        seats = "duel" if position.seating.players == 2 else "table"
        facts["when"] = say(f"when.{_HORIZONS.get(why.reason, 'after')}_{seats}_{turns}")
    facts["they"] = say("reason.they" if position.seating.players == 2 else "reason.next_player")
    plainly = _OF_DICE.get(why.reason) if is_certain(why.facts) else None
    if why.reason is Reason.OWN_NEXT_ROLL and count == 0:
        plainly = "reason.own_none_left"
    sentence = say(plainly or f"reason.{why.reason}", **facts)
    if why.worse is None or why.worse == played:
        return sentence
    return say("reason.against", move=move_name(say, position, why.worse), reason=sentence)


def _whole_percent(odds: float) -> str:
    """It reads 0 or 100 only if that is certain."""
    whole = round(100 * odds)
    return f"{min(max(whole, 1), 99) if ROUNDING < odds < 1 - ROUNDING else whole}%"


def _one_of(say: Translator, numbers: tuple[int, ...]) -> str:
    *most, last = (say("reason.number", number=number) for number in numbers)
    return say("reason.either", most=", ".join(most), last=last) if most else last
