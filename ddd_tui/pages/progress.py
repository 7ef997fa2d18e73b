"""Your progress: accuracy and its trend, the ladder, the streak, and wins."""

from ddd_tui.pages.blocks.common import Offer, Text
from ddd_tui.pages.blocks.training import ProgressReport
from ddd_tui.pages.page import Go, Open, Page
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, PageView
from ddd_tui.training.figures import GameSize, form, shown
from ddd_tui.training.survey import Survey, surveys


class ProgressPage(Page):
    """Shows what is stored, and more as the coach grades older games."""

    address = "/progress"

    def __init__(self, user: User) -> None:
        super().__init__(user)
        self._survey: Survey | None = None
        self._done = False

    async def run(self) -> None:
        async for survey in surveys(self.user.library, self.user.coach):
            self._survey = survey
            self.changed()
        self._done = True
        self.changed()

    def view(self) -> PageView:
        title = self.say("record.title" if self._survey else "record.counting")
        report = self._report(self._survey) if self._survey else Text("")
        kinds = Offer("kinds", self.say("do.practise_kind"), self.say("practice.kinds"))
        return PageView(title, (report,), (kinds,), loading=not self._done, ends=True)

    async def act(self, action: Action) -> Go:
        return Open("/practice/kinds")

    def _report(self, survey: Survey) -> ProgressReport:
        charts = {size: tuple(map(shown, form(survey.progress, size).history)) for size in GameSize}
        ratings = tuple(round(each.rating) for each in survey.progress.ratings)
        return ProgressReport(survey, self._done, charts, ratings)
