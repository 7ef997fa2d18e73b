"""What was luck and what was skill in one game."""

from textual.app import ComposeResult

from ai.findings import Review
from ddd_tui.bus.commands import Seek
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.saves import Saved
from ddd_tui.bus.view import View
from ddd_tui.engine import Take
from ddd_tui.text.narrator import Narrator
from ddd_tui.text.summary import costliest, percent, summary
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.screens.base import CHOOSE, GO_BACK, BaseScreen
from ddd_tui.ui.screens.coach.decision import DecisionPolicy, Mistake
from ddd_tui.ui.screens.game.screen import GameScreen
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.menu import Item, Menu
from ddd_tui.ui.widgets.review_sheet import ReviewedGame, ReviewSheet


class ReviewScreen(BaseScreen[None]):
    """Has the coach review a game, and lists its costliest decisions, each to be looked at."""

    def __init__(self, saved: Saved) -> None:
        super().__init__()
        self.saved = saved
        self.seats = saved.seats
        self._sheet: ReviewedGame | float = 0.0
        self._mistakes: list[Mistake] = []

    def body(self) -> ComposeResult:
        yield ReviewSheet()
        yield Menu(width=76)

    def on_mount(self) -> None:
        self.start(self._work_out)

    def fill(self) -> None:
        looking = (
            (CHOOSE, KeyHint("enter", "look", "enter", button=False)) if self._mistakes else ()
        )
        self.frame(self.say("review.title"), *looking, GO_BACK)
        self.query_one(ReviewSheet).show(self._sheet)
        if isinstance(self._sheet, ReviewedGame):
            self.query_one(Menu).offer(self._items(self._sheet))

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if not event.id.isdigit():
            self.action_leave()
        else:
            policy = DecisionPolicy(self._mistakes, int(event.id), self.seats)
            self.app.push_screen(GameScreen(policy))

    def _items(self, sheet: ReviewedGame) -> list[Item]:
        say, about = self.say, summary(sheet.narrator, sheet.review)
        items = []
        for index, (decision, _) in enumerate(self._mistakes):
            key = "review.pick" if isinstance(decision.played, Take) else "review.placement"
            label = sheet.narrator.about(decision.seat, key, number=decision.turn)
            badge = (Span(f"-{percent(say, decision.loss)}", "danger"),)
            items.append(Item(str(index), f"{index + 1}  {label}", about, badge=badge))
        return items or [Item("done", say("review.flawless"), about)]

    async def _work_out(self) -> None:
        try:
            review: Review = await self.context.coach.review(self.saved.record, self._progressed)
        except ProblemError as error:
            back = Item("done", self.say("seat.done"))
            self.query_one(Menu).offer([back])
            self.query_one(Menu).add_problem(self.context.describe(error.problem))
            return
        decisions = costliest(review, self.saved.seat)
        turns = [decision.turn - 1 for decision in decisions]
        *views, last = await self._views([*turns, self.saved.record.position.turns])
        self._mistakes = list(map(Mistake, decisions, views))
        marks = tuple(decision.turn for decision in decisions)
        self._sheet = ReviewedGame(Narrator(self.say, last, self.seats), review, marks)
        self.fill()

    def _progressed(self, share: float) -> None:
        self._sheet = share
        self.query_one(ReviewSheet).show(share)

    async def _views(self, turns: list[int]) -> list[View]:
        """The game as it stood after each of these numbers of turns."""
        link = self.context.study.replay(self.saved.record)
        for turn in turns:
            link.send(Seek(turn))
        link.close()
        return [update.view async for update in link][1:]
