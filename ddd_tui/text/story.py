"""Tells what has happened since it last spoke."""

from collections.abc import Iterator

from ddd_tui.bus.updates import Happened
from ddd_tui.bus.view import Turn
from ddd_tui.engine import Die, Pass, Place
from ddd_tui.text import board
from ddd_tui.text.narrator import Narrator


class Story:
    """Works from a view's list of turns, so a listener who missed updates still hears them all."""

    def __init__(self) -> None:
        self.skipping = False
        """Whether the rest of the turns go untold."""
        self._told: int | None = None
        self._warned = self._over = False
        self._forfeits = frozenset[int]()

    def news(self, happened: Happened, narrator: Narrator) -> list[str]:
        view, lines = narrator.view, list[str]()
        if self._told is None or happened is Happened.BEGAN:
            self._told = len(view.turns) if happened is Happened.SHOWN else 0
            lines += _introduction(narrator, self._told)
            self._forfeits = view.forfeits if self._told else frozenset()  # told with the places
        if happened is Happened.UNDONE:
            self.skipping = False
            lines.append(narrator.say("plain.undone"))
        for turn in () if self.skipping else view.turns[self._told :]:
            lines += turn_in_full(narrator, turn)
        self._told = len(view.turns)
        if forfeited := narrator.forfeited(view.forfeits - self._forfeits):
            lines.append(forfeited)
        self._forfeits = view.forfeits
        if view.stalled and not self._warned:
            lines.append(narrator.say("game.stalled", cause=view.stalled))
        elif view.unsaved and not self._warned:
            lines.append(narrator.say("plain.unsaved", cause=view.unsaved))
        elif self._warned and not (view.unsaved or view.stalled):
            lines.append(narrator.say("plain.saved"))
        self._warned = bool(view.unsaved or view.stalled)
        was_over, self._over = self._over, view.position.finished
        if self._over and not was_over:
            lines += ["", narrator.say("plain.over"), *board.places(narrator)]
            lines += board.score(narrator)
        return lines


def two_dice(dice: tuple[Die, ...]) -> dict[str, object]:
    """The facts for a sentence about a pair of dice."""
    first, second = dice
    return {
        "first": first.colour,
        "first_number": first.number,
        "second": second.colour,
        "second_number": second.number,
    }


def _introduction(narrator: Narrator, turns: int) -> Iterator[str]:
    say, view = narrator.say, narrator.view
    yield say("plain.welcome", length=view.position.length)
    yield from board.seats(narrator)
    if view.seal:
        yield say("plain.seal", seal=view.seal)
    if view.position.finished:
        return
    yield from board.score(narrator)
    if turns:
        yield say("plain.resumed", count=turns)
        yield from board.places(narrator)


def turn_in_full(narrator: Narrator, turn: Turn) -> Iterator[str]:
    outcome, move = turn.outcome, turn.outcome.move
    sentences = [narrator.turn(turn)]
    if narrator.view.real_dice:
        sentences = [narrator.turn_to_copy(turn)]
    elif outcome.home:
        sentences.append(narrator.aftermath(outcome))
    elif isinstance(move, Place):
        lead = move.lead
        sentences.append(narrator.say("told.leads", colour=lead.colour, number=lead.number))
    if isinstance(move, Place | Pass):
        sentences.insert(0, narrator.about(turn.seat, "plain.rolled", **two_dice(move.dice)))
    yield " ".join(sentences)
    if narrator.wins(outcome):
        yield narrator.about(outcome.winner, "verdict.wins")
    elif outcome.place == 1 and outcome.winner is None:
        yield narrator.say("verdict.open")
