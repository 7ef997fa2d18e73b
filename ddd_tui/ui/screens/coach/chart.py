"""A replay's overview: what was luck and what was skill, and where the game turned."""

from textual.app import ComposeResult

from ai.findings import Decision, Review
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.saves import Saved
from ddd_tui.bus.view import View
from ddd_tui.engine import Take
from ddd_tui.text.narrator import Narrator
from ddd_tui.text.summary import percent, summary
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.game.commentator import Commentator
from ddd_tui.ui.model.slider import MISTAKE_MARK
from ddd_tui.ui.model.turning_points import turning_points
from ddd_tui.ui.screens.base import CHOOSE, GO_BACK, BaseScreen
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.menu import Item, Menu
from ddd_tui.ui.widgets.painted import Pointed
from ddd_tui.ui.widgets.review_sheet import TURNING_MARK, ReviewedGame, ReviewSheet

_MISTAKES_LISTED = 4


class ChartScreen(BaseScreen[int | Decision]):
    """It is dismissed with where the replay should go: a number of turns, or a mistake."""

    def __init__(self, saved: Saved, review: Review | None = None) -> None:
        super().__init__()
        self.saved = saved
        self.commentator = Commentator(saved, review)
        self._sheet: ReviewedGame | float = 0.0
        self._places: list[int | Decision] = []

    def body(self) -> ComposeResult:
        yield ReviewSheet()
        yield Menu(width=76)

    def on_mount(self) -> None:
        self.start(self._work_out)

    def fill(self) -> None:
        looking = (CHOOSE, KeyHint("enter", "look", "enter", button=False)) if self._places else ()
        self.frame(self.say("review.title"), *looking, GO_BACK)
        self.query_one(ReviewSheet).show(self._sheet)
        if isinstance(self._sheet, ReviewedGame):
            self.query_one(Menu).offer(self._items(self._sheet))

    def go_to(self, at: int | Decision) -> None:
        self.finish(at)

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if event.id.isdigit():
            self.go_to(self._places[int(event.id)])
        else:
            self.action_leave()

    def on_pointed(self, event: Pointed) -> None:
        if event.clicked and isinstance(event.target, int):
            self.go_to(event.target)

    def _items(self, sheet: ReviewedGame) -> list[Item]:
        """One for each of `_places`."""
        say, narrator = self.say, sheet.narrator
        rows = []
        for mistake in sheet.mistakes[:_MISTAKES_LISTED]:
            key = "review.pick" if isinstance(mistake.played, Take) else "review.placement"
            label = narrator.about(mistake.seat, key, number=mistake.turn)
            rows.append(
                (f"{MISTAKE_MARK} {label}", Span(f"-{percent(say, mistake.loss)}", "danger"))
            )
        for turn, seat, before, after in sheet.turning_points:
            label = narrator.about(seat, "review.swing", number=turn)
            badge = Span(f"{before:.0%} ▶ {after:.0%}", "good" if after > before else "danger")
            rows.append((f"{TURNING_MARK} {label}", badge))
        rows.append((say("review.from_start"), Span("")))
        about = summary(narrator, sheet.review)
        return [
            Item(str(index), label, about, badge=(badge,))
            for index, (label, badge) in enumerate(rows)
        ]

    async def _work_out(self) -> None:
        try:
            review = await self.commentator.go_through(self.context.coach, self._progressed)
        except ProblemError as error:
            self.query_one(Menu).offer([Item("done", self.say("seat.done"))])
            self.query_one(Menu).add_problem(self.context.describe(error.problem))
            return
        narrator = Narrator(self.say, View.of(self.saved.record), self.saved.seats)
        mistakes, points = self.commentator.mistakes, turning_points(review, self.saved.seat)
        self._places = [*mistakes[:_MISTAKES_LISTED], *(point.turn for point in points), 0]
        self._sheet = ReviewedGame(narrator, review, tuple(mistakes), tuple(points))
        self.fill()

    def _progressed(self, share: float) -> None:
        self._sheet = share
        self.query_one(ReviewSheet).show(share)
