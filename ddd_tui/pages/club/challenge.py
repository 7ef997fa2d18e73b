"""A challenge, for a player who has no keys to answer it with."""

from contextlib import closing

from ddd_tui.bus.problems import ProblemError
from ddd_tui.pages.blocks.common import Choices, Item, Lineup, Text
from ddd_tui.pages.page import Back, Page
from ddd_tui.pages.user import User
from ddd_tui.pages.view import BACK, PageView
from ddd_tui.text.club import challenge_facts


class ChallengePage(Page):
    """The cursor starts on the way back."""

    address = "/challenge"

    def __init__(self, user: User) -> None:
        super().__init__(user)
        if not (challenger := user.lobby.me.challenger):
            raise ProblemError("challenge.lapsed")
        self._challenger = challenger

    async def run(self) -> None:
        with closing(self.user.lobby.changes()) as changes:
            async for me in changes:
                if me.challenger != self._challenger:
                    self.go(Back())

    def view(self) -> PageView:
        say = self.say
        items = (
            Item(BACK, say("challenge.later")),
            Item("accept", say("challenge.accept")),
            Item("decline", say("challenge.decline")),
        )
        question = Text(say("challenge.ask", **challenge_facts(say, self._challenger)))
        return PageView(say("challenge.title"), (Lineup(), question, Choices(items)))
