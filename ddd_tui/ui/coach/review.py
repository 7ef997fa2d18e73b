"""What was luck and what was skill in one game."""

from textual.app import ComposeResult

from ai.findings import Review
from ddd_tui.bus.commands import Seek
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.protocols import Saved
from ddd_tui.bus.updates import Updated
from ddd_tui.bus.view import View
from ddd_tui.engine import Take
from ddd_tui.text.narrator import Narrator
from ddd_tui.text.summary import costliest, percent, summary
from ddd_tui.ui.coach.decision import DecisionScreen, Mistake
from ddd_tui.ui.coach.review_sheet import ReviewSheet, Sheet
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.screens.page import CHOOSE, GO_BACK, Page
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.menu import Item, Menu


class ReviewScreen(Page[None]):
    def __init__(self, saved: Saved) -> None:
        super().__init__()
        self.saved = saved
        self.seats = saved.seats
        self._sheet: Sheet | float = 0.0
        self._mistakes: list[Mistake] = []

    def body(self) -> ComposeResult:
        yield ReviewSheet()
        yield Menu(width=76)

    def on_mount(self) -> None:
        self.run_worker(self._work_out())

    def fill(self) -> None:
        self.frame(self.say("review.title"), CHOOSE, KeyHint("enter", "look", "enter"), GO_BACK)
        self.query_one(ReviewSheet).show(self._sheet)
        if isinstance(self._sheet, Sheet):
            self.query_one(Menu).offer(self._items(self._sheet), problem=self.app.take_problems())

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if not event.id.isdigit():
            self.action_leave()
        elif self.is_active:
            self.app.push_screen(DecisionScreen(self._mistakes, int(event.id), self.seats))

    def _items(self, sheet: Sheet) -> list[Item]:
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
            review: Review = await self.app.coach.review(self.saved.record, self._progressed)
        except ProblemError as error:
            back = Item("done", self.say("seat.done"))
            self.query_one(Menu).offer([back], problem=self.say.problem(error.problem))
            return
        decisions = costliest(review, self.saved.seat)
        turns = [decision.turn - 1 for decision in decisions]
        *views, last = await self._views([*turns, self.saved.record.position.turns])
        self._mistakes = list(map(Mistake, decisions, views))
        marks = tuple(decision.turn for decision in decisions)
        self._sheet = Sheet(Narrator(self.say, last, self.seats), review, marks)
        self.fill()

    def _progressed(self, share: float) -> None:
        self._sheet = share
        self.query_one(ReviewSheet).show(share)

    async def _views(self, turns: list[int]) -> list[View]:
        link = self.app.study.replay(self.saved.record)
        for turn in turns:
            link.send(Seek(turn))
        link.close()
        return [update.view async for update in link if isinstance(update, Updated)][1:]
