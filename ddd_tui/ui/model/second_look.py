"""A decision of a stored game, to be tried again on the board before the coach's answer."""

from dataclasses import replace
from typing import NamedTuple

from ai.accuracy import ABOUT_EQUAL
from ai.findings import Hint
from ddd_tui.bus.view import View
from ddd_tui.engine import Move, Position, Record, Roll, legal_moves
from ddd_tui.engine.outcomes import outcome
from ddd_tui.text import Translator, advice
from ddd_tui.text.summary import percent
from ddd_tui.ui.model.cursors import Picking, Placing, Ranked, Rated
from ddd_tui.ui.model.scene import Scene

PLAYED = "●"
_ROWS_IN_SIGHT = 3  # at 80 by 24


class SecondLook(NamedTuple):
    """A choice among several moves. It is a question until it has a `hint`."""

    step: int
    """Its index in `Record.steps`."""
    position: Position
    played: Move
    tried: Move | None = None
    hint: Hint | None = None

    def scene(self, say: Translator, turn_start: View) -> Scene:
        """Seen from the mover's seat, given the game as it stood when this turn began."""
        position = self.position
        assert position.mover is not None
        choices = tuple(outcome(position, move) for move in legal_moves(position))
        view = replace(turn_start, position=position, choices=choices)
        asking = Placing.begin(choices) if position.roll else Picking.begin(position)
        cursor = self._answer(say, self.hint) if self.hint else asking
        return Scene(view, frozenset({position.mover}), cursor=cursor)

    def to_explain(self, hint: Hint) -> Move:
        """The move that was tried if it is worse than the best, and else the one played."""
        return self.tried if self.tried and _loss(hint, self.tried) >= ABOUT_EQUAL else self.played

    def _answer(self, say: Translator, hint: Hint) -> Ranked:
        position, seating = self.position, self.position.seating
        played, tried = (
            advice.kind_of(seating, move) for move in (self.played, self.tried or hint.best)
        )
        ranking = [
            (advice.kind_of(seating, m), m, c) for m, c in advice.ranking(say, seating, hint)
        ]
        compared = (ranking[0][0], played, tried)
        if any(kind in compared for kind, _, _ in ranking[_ROWS_IN_SIGHT:]):
            ranking.sort(key=lambda row: row[0] not in compared)
        rows, at = [], 0
        for index, (kind, move, chance) in enumerate(ranking):
            at = index if kind == tried else at
            mark, shown = (PLAYED, self.played) if kind == played else (" ", move)
            rows.append(Rated(outcome(position, shown), f"{mark}{chance:>6}"))
        return Ranked(advice.heading(say, hint), tuple(rows), self._verdict(say, hint), at)

    def _verdict(self, say: Translator, hint: Hint) -> str:
        move, sentences = self.to_explain(hint), []
        loss = _loss(hint, move)
        if self.tried and _loss(hint, self.tried) < ABOUT_EQUAL:
            sentences.append(say("replay.right"))
        if loss >= ABOUT_EQUAL:
            key = "replay.tried_costs" if move == self.tried else "replay.played_costs"
            sentences.append(say(key, loss=percent(say, loss)))
        named = move if loss >= ABOUT_EQUAL else None
        return " ".join([*sentences, advice.reason(say, self.position, hint, named)])


def choices_in(record: Record) -> list[SecondLook]:
    """Every choice that was made, from round 2 on."""
    return [
        SecondLook(number, position, step)
        for number, (position, step) in enumerate(record.history())
        if not isinstance(step, Roll) and position.round > 1 and len(legal_moves(position)) > 1
    ]


def _loss(hint: Hint, move: Move) -> float:
    return hint.chance(hint.best) - hint.chance(move)
