"""A game's overview: what was luck and what was skill, and where it turned."""

from collections.abc import Awaitable, Callable
from itertools import pairwise

from ai.findings import Decision, Review
from ddd_tui.bus.view import View
from ddd_tui.engine import Take
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.common import Choices, Item, Offer, Phrase
from ddd_tui.pages.blocks.game import MISTAKE_MARK, TURNING_MARK, Chart, TurningPoint, Working
from ddd_tui.pages.commentator import Commentator
from ddd_tui.pages.page import Go, Page
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, PageView
from ddd_tui.text.narrator import Narrator
from ddd_tui.text.summary import percent, summary

_MISTAKES_LISTED, _POINTS_LISTED = 4, 3
_LEAST_SWING = 0.1


class ChartPage(Page):
    """`show` leads to the board: after a number of turns, or at a mistake."""

    def __init__(
        self, user: User, commentator: Commentator, show: Callable[[int | Decision], Awaitable[Go]]
    ) -> None:
        super().__init__(user)
        self.address = address_of("review", commentator.saved.key)
        self._commentator, self._show = commentator, show
        self._share = 0.0

    async def run(self) -> None:
        await self._commentator.go_through(self.user.coach, self._progressed)
        self.changed()

    def view(self) -> PageView:
        say, title = self.say, self.say("review.title")
        saved, review = self._commentator.saved, self._commentator.review
        if not review:
            return PageView(title, (Working(say("review.working"), self._share),), loading=True)
        narrator = Narrator(say, View.of(saved.record), saved.seats)
        made, points = self._commentator.mistakes, turning_points(review, saved.seat)
        about, items = summary(narrator, review), []
        for index, mistake in enumerate(made[:_MISTAKES_LISTED]):
            key = "review.pick" if isinstance(mistake.played, Take) else "review.placement"
            label = narrator.about(mistake.seat, key, number=mistake.turn)
            loss = Phrase(f"-{percent(say, mistake.loss)}", "danger")
            item = Item(f"mistake:{index}", f"{MISTAKE_MARK} {label}", about, (loss,))
            items.append(item._replace(spoken=f"{label}: {loss.text}"))
        for turn, seat, before, after in points:
            label = narrator.about(seat, "review.swing", number=turn)
            swing = Phrase(f"{before:.0%} ▶ {after:.0%}", "good" if after > before else "danger")
            item = Item(f"turn:{turn}", f"{TURNING_MARK} {label}", about, (swing,))
            items.append(item._replace(spoken=f"{label}: {before:.0%}, {after:.0%}"))
        items.append(Item("turn:0", say("review.from_start"), about))
        chart = Chart(saved.record, saved.seats, review, tuple(made), tuple(points))
        return PageView(title, (chart, Choices(tuple(items))), (Offer("seek"),))

    async def act(self, action: Action) -> Go:
        kind, _, number = action.id.partition(":")
        if kind == "mistake":
            return await self._show(self._commentator.mistakes[int(number)])
        return await self._show(int(number or action.number))

    def _progressed(self, share: float) -> None:
        self._share = share
        self.changed()


def turning_points(review: Review, seat: int | None) -> list[TurningPoint]:
    """The largest swings, for this seat or else for whoever gained most, in the order of play."""
    points = []
    for turn, (before, after) in enumerate(pairwise(review.chart), start=1):
        gainer = max(range(len(after)), key=lambda each: after[each] - before[each])
        whose = gainer if seat is None else seat
        if abs(after[whose] - before[whose]) >= _LEAST_SWING:
            points.append(TurningPoint(turn, whose, before[whose], after[whose]))
    points.sort(key=lambda point: -abs(point.after - point.before))
    return sorted(points[:_POINTS_LISTED])
