"""A hint in words, for the screen and the line mode alike."""

from ai.accuracy import ROUNDING
from ai.findings import Change, Hint, Measure, Reason, kind_of
from ai.odds import owned
from ddd_tui.engine import Move, Pass, Place, Position, Seating, Take, legal_moves
from ddd_tui.text.narrator import Narrator
from ddd_tui.text.summary import percent
from ddd_tui.text.translator import Translator


def heading(narrator: Narrator, hint: Hint) -> str:
    """A hint's title: what its figures are chances of, and whether they are estimates."""
    goal = "win" if hint.for_place is None else "place"
    key = f"hint.{goal}" if hint.exact else f"hint.{goal}_estimate"
    return narrator.about(narrator.view.position.mover, key)


def ranking(say: Translator, seating: Seating, hint: Hint) -> list[tuple[Move, str]]:
    """A hint's moves and chances, best first. Picks of the same owners' dice are listed once."""
    rows: dict[object, tuple[Move, str]] = {}
    for move, chance in hint.choices:
        rows.setdefault(kind_of(seating, move), (move, percent(say, chance)))
    return list(rows.values())


def move_words(say: Translator, position: Position, move: Move) -> str:
    """A move as it is written, but a duel's pick by what matters: whose dice they are."""
    if isinstance(move, Take) and position.seating.players == 2:
        return say(f"pick.own_{owned(position, position.mover, move.colours)}")
    return str(move)


def move_name(say: Translator, position: Position, move: Move, *, brief: bool = False) -> str:
    """A move without notation, in as few words as tell it from the others."""
    if isinstance(move, Place):
        alike = sum(isinstance(m, Place) and m.lane == move.lane for m in legal_moves(position))
        lead = {"colour": move.lead.colour, "number": move.lead.number}
        if brief:
            return f"{say('turns.lane', lane=move.lane)}{f' {move.lead}' * (alike > 1)}"
        return say("move.lane_and_lead" if alike > 1 else "move.lane", lane=move.lane, **lead)
    if isinstance(move, Pass):
        return say("turns.pass")
    if isinstance(move, Take) and position.seating.players > 2 and not brief:
        return say("move.colours", first=move.colours[0], second=move.colours[1])
    return move_words(say, position, move)


def reason(narrator: Narrator, hint: Hint, move: Move | None = None, *, named: bool = False) -> str:
    """Why this move is worse than the best. For the best it is another one, which is `named`."""
    say, position, why = narrator.say, narrator.view.position, hint.why(move)
    if why.worse is None or why.reason is Reason.ABOUT_EQUAL:
        return say(f"reason.{why.reason}")
    if why.gain and why.cost:
        sentence = _trade(narrator, why.gain, why.cost)
    else:
        finish = why.worse if why.reason is Reason.GIFT else hint.best
        chances = {"worse": why.worse, "best": hint.best}
        facts: dict[str, object] = {key: percent(say, hint.chance(m)) for key, m in chances.items()}
        if isinstance(finish, Place):
            facts |= {"colour": finish.lead.colour, "lane": finish.lane}
        sentence = narrator.about(position.mover, f"reason.{why.reason}", **facts)
    if why.worse == move and not named:
        return sentence
    return say("reason.against", move=move_name(say, position, why.worse), reason=sentence)


def _trade(narrator: Narrator, gain: Change, cost: Change) -> str:
    say, gains = narrator.say, _change(narrator, gain, is_gain=True)
    if cost.measure is Measure.ROLLS and not cost.worse:
        return say("reason.all_gain", gain=gains)
    return say("reason.trade", cost=_change(narrator, cost, is_gain=False), gain=gains)


def _change(narrator: Narrator, change: Change, *, is_gain: bool) -> str:
    """What the best move does, without a subject."""
    say, (measure, seat, worse, best, rolls) = narrator.say, change
    if measure is Measure.ROLLS:
        key = "change.better" if is_gain else "change.worse"
        return narrator.about(seat, key, number=int(best if is_gain else worse))
    if measure is Measure.COMES_HOME:
        key = "change.home_up" if best > worse else "change.home_down"
        figures = {"worse": whole_percent(worse), "best": whole_percent(best)}
        return narrator.about(seat, key, when=say(f"when.within_{rolls}"), **figures)
    if not rolls:
        return narrator.about(seat, "change.dice", count=round(best), worse=round(worse))
    figures = {"worse": _tenths(say, worse), "best": _tenths(say, best)}
    return narrator.about(seat, "change.dice_later", when=say(f"when.after_{rolls}"), **figures)


def _tenths(say: Translator, number: float) -> str:
    whole, tenth = divmod(round(10 * number), 10)
    return say("progress.decimal", whole=whole, tenth=tenth)


def whole_percent(odds: float) -> str:
    """It reads 0 or 100 only if that is certain."""
    whole = round(100 * odds)
    return f"{min(max(whole, 1), 99) if ROUNDING < odds < 1 - ROUNDING else whole}%"
