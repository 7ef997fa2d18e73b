"""What the coach adds to a replay: the chances, the mistakes, and a second look at any choice."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from ai.accuracy import ABOUT_EQUAL
from ai.coach import Coach
from ai.findings import Decision, Hint, Review, kind_of
from ddd_tui.bus.saves import Saved
from ddd_tui.bus.view import View
from ddd_tui.engine import Move, Position, Roll, legal_moves
from ddd_tui.engine.outcomes import outcome
from ddd_tui.pages.blocks.captions import ranked_moves
from ddd_tui.pages.blocks.game import Moment, RankedMoves, Rated
from ddd_tui.text.narrator import Narrator
from ddd_tui.text.summary import percent
from ddd_tui.training.debrief import mistakes, review_until_won

_ROWS_IN_SIGHT = 3  # on the smallest board


class SecondLook(NamedTuple):
    """A choice among several moves. It is a question until it has a `hint`."""

    step: int
    """Its index in `Record.steps`."""
    position: Position
    played: Move
    tried: Move | None = None
    hint: Hint | None = None

    def moment(self, turn_start: View) -> Moment:
        """Seen from the mover's seat, given the game as it stood when this turn began."""
        position = self.position
        assert position.mover is not None
        choices = tuple(outcome(position, move) for move in legal_moves(position))
        view = replace(turn_start, position=position, choices=choices)
        return Moment(view, frozenset({position.mover}))

    def ranking(self, narrator: Narrator, hint: Hint) -> RankedMoves:
        """The cursor is on the move that was tried if that is worse, or else on the one played."""
        say, seating = narrator.say, self.position.seating
        title, rows, *_ = ranked_moves(narrator, hint, self.played)
        tried = self.tried and kind_of(seating, self.tried)
        is_right = self.tried and _loss(hint, self.tried) < ABOUT_EQUAL

        def judged(row: Rated) -> Rated:
            loss, is_tried = (
                _loss(hint, row.outcome.move),
                kind_of(seating, row.outcome.move) == tried,
            )
            verdict = [say("replay.right")] if is_right else []
            if loss >= ABOUT_EQUAL and (is_tried or row.played):
                key = "replay.tried_costs" if is_tried else "replay.played_costs"
                verdict.append(say(key, loss=percent(say, loss)))
            return row._replace(reason=" ".join([*verdict, row.reason]))

        kinds = [kind_of(seating, row.outcome.move) for row in rows]
        compared = (kinds[0], kind_of(seating, self.played), tried)
        order = list(range(len(rows)))
        if any(kind in compared for kind in kinds[_ROWS_IN_SIGHT:]):
            order.sort(key=lambda index: kinds[index] not in compared)
        at = order.index(kinds.index(compared[1] if is_right or not tried else tried))
        return RankedMoves(title, tuple(judged(rows[index]) for index in order), at)


class Commentator:
    """Knows one stored game. Its coroutines may raise `ProblemError`."""

    def __init__(self, saved: Saved, review: Review | None = None, at: int | Decision = 0) -> None:
        self.saved = saved
        self.review = review
        self.at = at
        """Where a replay begins: after a number of turns, or at a mistake."""
        self._choices = [
            SecondLook(number, position, step)
            for number, (position, step) in enumerate(saved.record.history())
            if not isinstance(step, Roll) and position.round > 1 and len(legal_moves(position)) > 1
        ]

    @property
    def mistakes(self) -> list[Decision]:
        """The reader's, or anyone's if they made none. The costliest comes first."""
        if self.review is None:
            return []
        return mistakes(self.review, self.saved.seats) or mistakes(self.review, frozenset())

    def chances(self, turns: int) -> tuple[float, ...]:
        """After so many turns. Empty until the game is reviewed."""
        return self.review.chart[: turns + 1][-1] if self.review else ()

    def choice_at(self, step: int) -> SecondLook:
        return next(choice for choice in self._choices if choice.step == step)

    def next_choice(self, turns: int, after: SecondLook | None) -> SecondLook | None:
        """The first that follows this one, or else so many turns."""
        return _next(self._choices, turns, after)

    def next_mistake(self, turns: int, after: SecondLook | None) -> SecondLook | None:
        """Likewise, but the last is followed by the first."""
        steps = {mistake.step for mistake in self.mistakes}
        choices = [choice for choice in self._choices if choice.step in steps]
        return _next(choices, turns, after) or next(iter(choices), None)

    async def go_through(
        self, coach: Coach, progress: Callable[[float], None] = lambda share: None
    ) -> None:
        self.review = self.review or await review_until_won(coach, self.saved.record, progress)

    async def answered(self, coach: Coach, look: SecondLook, tried: Move | None) -> SecondLook:
        return look._replace(tried=tried, hint=await coach.hint(look.position))


def _next(choices: Iterable[SecondLook], turns: int, after: SecondLook | None) -> SecondLook | None:
    later = (c for c in choices if (c.step > after.step if after else c.position.turns >= turns))
    return next(later, None)


def _loss(hint: Hint, move: Move) -> float:
    return hint.chance(hint.best) - hint.chance(move)
