"""Your progress: accuracy and its trend, the ladder, the streak, and wins."""

from ddd_tui.pages.blocks.common import Text
from ddd_tui.pages.blocks.training import ProgressReport
from ddd_tui.pages.page import Page
from ddd_tui.pages.user import User
from ddd_tui.pages.view import PageView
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
        form = ProgressReport(self._survey, self._done) if self._survey else Text("")
        return PageView(title, (form,), loading=not self._done, ends=True)
