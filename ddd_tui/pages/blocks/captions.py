"""What stands round a picture of the board or the podium, in a terminal and in a browser."""

from ai.findings import Hint, kind_of
from ddd_tui.bus.view import Turn
from ddd_tui.engine import Move, Pass, Phase, Position, Take
from ddd_tui.engine.outcomes import outcome
from ddd_tui.engine.position import LANES
from ddd_tui.pages.blocks.common import Phrase
from ddd_tui.pages.blocks.game import Moment, RankedMoves, Rated, is_near
from ddd_tui.text import Translator, advice
from ddd_tui.text.narrator import Narrator


def round_and_turn(say: Translator, moment: Moment) -> tuple[Phrase, ...]:
    position = moment.view.position
    if position.finished:
        return (Phrase(say("head.over"), "accent", strong=True),)
    round_ = position._replace(turns=position.turns - bool(moment.shown_turn)).round
    lead = Phrase(say("head.round", number=round_), "dim")
    if round_ == 1:
        return (lead, Phrase(say("head.start")))
    whose, is_own = (
        moment.narrator(say).about(moment.actor, "head.turn"),
        moment.actor in moment.seats,
    )
    return (lead, Phrase(whose, "accent" if is_own else "text", is_own))


def going_on(say: Translator, moment: Moment, *, tumbling: bool) -> str:
    """For a player who is not being asked anything."""
    view, position, narrator = moment.view, moment.view.position, moment.narrator(say)
    if turn := moment.shown_turn:
        return narrator.turn_to_copy(turn) if view.real_dice else narrator.turn(turn)
    if moment.answered:
        return say("wait.sent")
    if moment.waiting:
        return moment.waiting
    if position.round == 1 or position.finished:
        return narrator.verdict()
    if position.phase is Phase.PLACE and not tumbling:
        return narrator.about(moment.actor, "wait.place") if view.choices else ""
    if position.phase is Phase.TAKE:
        return narrator.about(moment.actor, "wait.take")
    key = "wait.own_dice" if position.round == 2 else "wait.roll"
    return narrator.about(moment.actor, key, colour=position.colour)


def trouble(say: Translator, moment: Moment) -> Phrase | None:
    """Why the game is not being saved."""
    if cause := moment.view.stalled:
        return Phrase(say("game.stalled", cause=cause), "danger")
    if cause := moment.view.unsaved:
        return Phrase(say("game.unsaved", cause=cause), "danger")
    return None


def commentary(say: Translator, moment: Moment, *, asked: bool, turn_begins: bool) -> Phrase:
    """`turn_begins` if the player is yet to take or roll dice, and may have missed a turn."""
    view, narrator = moment.view, moment.narrator(say)
    if (turn := moment.shown_turn) and turn.outcome.home:
        return Phrase((asked and narrator.gift(turn)) or narrator.verdict(), "accent")
    last = moment.last_turn if turn_begins else None
    if last and view.real_dice:
        return Phrase(narrator.turn_to_copy(last))
    if view.forfeits:
        return Phrase(narrator.verdict(), "accent")
    if view.position.places and view.position.winner is None:
        return Phrase(say("game.still_open"), "dim")
    return Phrase(narrator.turn(last) if last else "", "dim")


def before_a_pick(say: Translator, position: Position) -> list[Phrase]:
    """The numbers that would match, and any lanes that they would finish."""
    fronts = sorted({lane.front.number for lane in position.lanes if lane.front})
    facts = [Phrase(say("take.matching", numbers=", ".join(map(str, fronts)), count=len(fronts)))]
    if near := [number for number in LANES if is_near(position, position.lane(number))]:
        lanes, front = ", ".join(map(str, near)), position.lane(near[0]).dice[-1].number
        facts.append(Phrase(say("take.near", lanes=lanes, number=front, count=len(near)), "accent"))
    return facts


def result_of(say: Translator, turn: Turn) -> Phrase:
    """Beside a turn's dice."""
    move = turn.outcome.move
    if isinstance(move, Take | Pass):
        return Phrase(say("turns.pass"), "dim")
    if turn.outcome.home:
        return Phrase(say("turns.home"), "accent", strong=True)
    return Phrase(say("turns.lane", lane=move.lane), "dim")


def under_the_podium(say: Translator, moment: Moment, *, brief: bool = False) -> Phrase:
    """The match's score, what is odd about the result, or unless `brief` how long it took."""
    view, narrator, position = moment.view, moment.narrator(say), moment.view.position
    if view.match.target > 1 or sum(view.match.wins) > 1:
        wins = enumerate(view.match.wins)
        score = " · ".join(f"{narrator.short_name(seat)} {count}" for seat, count in wins)
        if view.match.champion is not None:
            return Phrase(f"{narrator.score()} {score}", "accent", strong=True)
        return Phrase(": ".join(filter(None, (narrator.score(), score))), "dim")
    if view.called_off:
        return Phrase("")
    if view.forfeits:
        return Phrase(say("podium.played_out"), "dim")
    if position.winner is not None and position.seating.owner(position.places[0]) is None:
        return Phrase(say("podium.best_place"), "dim")
    turns = say("podium.turns", count=position.turns)
    for number, turn in enumerate(view.turns[:-1], start=1):
        if turn.outcome.winner is not None:
            turns = say("podium.won_in", number=number, count=position.turns)
    return Phrase("" if brief else turns, "dim")


def ranked_moves(narrator: Narrator, hint: Hint, played: Move | None = None) -> RankedMoves:
    """Moves that come to the same are listed once, as the one `played` if that is among them."""
    position = narrator.view.position
    rows = []
    for move, chance in advice.ranking(narrator.say, position.seating, hint):
        if played and kind_of(position.seating, move) == kind_of(position.seating, played):
            move = played
        reason = advice.reason(narrator, hint, move)
        rows.append(Rated(outcome(position, move), chance, reason, played=move == played))
    return RankedMoves(advice.heading(narrator, hint), tuple(rows))
