"""What a server says over any page: a lost lobby, the host's words, or a challenge."""

from collections.abc import AsyncIterator, Callable
from contextlib import closing, suppress

from ddd_tui.bus.lobby_view import Challenger, SessionView
from ddd_tui.bus.problems import ProblemError
from ddd_tui.pages.club.welcome import WelcomePage
from ddd_tui.pages.page import Go, Open, Restart, Signal
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, Notice


class News:
    """Follows a session for its navigator, which hands it these `ACTIONS` whatever the page."""

    ACTIONS = ("accept", "decline", "consider")

    def __init__(
        self, user: User, states: Callable[[], AsyncIterator[SessionView]] | None = None
    ) -> None:
        """`states` stands in for the session of somebody who has none."""
        self.changed = Signal()
        self.reconnecting = False
        self.announcement: Notice | None = None
        self.challenger: Challenger | None = None
        self._user, self._states = user, states or self._session

    async def follow(self) -> None:
        heard = None
        with suppress(ProblemError):  # the session has ended, and says why itself
            async for me in self._states():
                if me.announcement and me.announcement != heard:
                    heard = me.announcement
                    self.announcement = Notice((self._user.say.problem(heard.words),))
                self.reconnecting, self.challenger = me.reconnecting, me.challenger
                self.changed()

    async def act(self, action: Action) -> Go:
        user = self._user
        if not self.challenger:
            raise ProblemError("challenge.lapsed")
        if action.id == "consider":
            return Open("/challenge")
        if action.id == "decline":
            await user.lobby.club.decline()
            return Notice((user.say("challenge.you_declined"),), "dim")
        if user.room and user.room.view.shares_a_game:
            raise ProblemError("challenge.finish_first")
        if user.lobby.me.nameless:  # a name cannot change at a table
            return Restart(Open(WelcomePage(user, then=self._accept)))
        return Restart(await self._accept())

    async def _accept(self) -> Open:
        return Open("/table", await self._user.lobby.club.accept())

    async def _session(self) -> AsyncIterator[SessionView]:
        with closing(self._user.lobby.changes()) as changes:
            async for me in changes:
                yield me
