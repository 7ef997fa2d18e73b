"""What the coach adds to a replay: the chances, the mistakes, and a second look at any choice."""

from collections.abc import Callable, Iterable

from ai.coach import Coach
from ai.findings import BySeat, Decision, Review
from ddd_tui.bus.saves import Saved
from ddd_tui.engine import Move
from ddd_tui.training.debrief import mistakes, review_until_won
from ddd_tui.ui.model.second_look import SecondLook, choices_in


class Commentator:
    """Knows one stored game. Its coroutines may raise `ProblemError`."""

    def __init__(self, saved: Saved, review: Review | None) -> None:
        self.review = review
        self._saved = saved
        self._choices = choices_in(saved.record)

    @property
    def mistakes(self) -> list[Decision]:
        """The reader's, or anyone's if they made none. The costliest comes first."""
        if self.review is None:
            return []
        return mistakes(self.review, self._saved.seats) or mistakes(self.review, frozenset())

    def chances(self, turns: int) -> BySeat:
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
    ) -> Review:
        self.review = self.review or await review_until_won(coach, self._saved.record, progress)
        return self.review

    async def answered(self, coach: Coach, look: SecondLook, tried: Move | None) -> SecondLook:
        look = look._replace(tried=tried)
        hint = await coach.hint(look.position, about=tried or look.played)
        if tried and (move := look.to_explain(hint)) != tried:
            hint = await coach.hint(look.position, about=move)
        return look._replace(hint=hint)


def _next(choices: Iterable[SecondLook], turns: int, after: SecondLook | None) -> SecondLook | None:
    later = (c for c in choices if (c.step > after.step if after else c.position.turns >= turns))
    return next(later, None)
