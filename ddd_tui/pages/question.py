"""Asks before something is done that cannot be taken back."""

from collections.abc import Awaitable, Callable

from ddd_tui.bus.problems import ProblemError
from ddd_tui.pages.blocks.common import Item, Lineup, Text, YesOrNo
from ddd_tui.pages.page import Back, Go, Page
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, PageView


class QuestionPage(Page):
    """Yes awaits `then`, and both answers lead back. No comes first, unless yes is harmless."""

    def __init__(
        self,
        user: User,
        address: str,
        words: tuple[str, str, str],
        then: Callable[[], Awaitable[object]],
        *,
        harmless: bool = False,
    ) -> None:
        """The `words` are its title, the question, and what yes is called."""
        super().__init__(user)
        self.address = address
        self._words, self._then, self._harmless = words, then, harmless

    def view(self) -> PageView:
        title, question, label = self._words
        answers = (Item("no", self.say("menu.cancel")), Item("yes", label))
        choices = YesOrNo(answers[::-1] if self._harmless else answers)
        return PageView(title, (Lineup(), Text(question), choices))

    async def act(self, action: Action) -> Go:
        try:
            if action.id == "yes":
                await self._then()
        except ProblemError as error:
            return Back(error.problem)
        return Back()
