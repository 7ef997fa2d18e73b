"""Where an invitation leads. A browser gives a name here first, and may learn the game."""

from ddd_tui.bus.problems import ProblemError, ProblemKind
from ddd_tui.client.room import RoomClient
from ddd_tui.config.address import code_in
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.common import Choices, Item, Lineup, Logo
from ddd_tui.pages.club.devices import code_item, name_item
from ddd_tui.pages.page import Back, Go, Open, Page, Replace
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, Focus, PageView


class WelcomePage(Page):
    """It goes on to the table with this `code`, to the club night, or else back to the menu.

    Arriving does that at once for somebody who has a name.
    """

    def __init__(self, user: User, code: str = "", *, to_night: bool = False) -> None:
        super().__init__(user)
        self.address = "/night" if to_night else address_of("join", code)
        self._lobby, self._code, self._to_night = user.lobby, code, to_night
        self._typed = "" if self._lobby.me.nameless else self._lobby.me.name
        self._going_on = False

    def view(self) -> PageView:
        say, purpose, go = self.say, "menu.tagline", "welcome.play"
        if self._code:
            purpose, go = "welcome.invited", "welcome.sit"
        elif self._to_night:
            purpose, go = "welcome.night", "welcome.join_night"
        items = (
            name_item(self.user)._replace(
                about=say("welcome.name_about"), text=self._typed, live=True
            ),
            Item("go", say(go)),
            Item("learn", say("menu.learn"), say("menu.learn_about")),
            code_item(say),
        )
        return PageView("", (Logo(say(purpose)), Lineup(), Choices(items)), back=None)

    async def act(self, action: Action) -> Go:
        match action.id:
            case "arrive" if self._lobby.me.nameless:  # but a seat may be theirs already
                room = await self._lobby.rejoin()
                return Replace("/table", room) if room else None
            case "arrive":
                return await self._go_on()
            case "night":
                return await self._back_to_night()
            case "code":
                return Open(address_of("link", code)) if (code := code_in(action.text)) else None
            case "learn":
                self.focus = Focus("go")
                return Open("/tutorial", not (self._code or self._to_night))
            case "name":
                self._typed = action.text
        self._going_on |= action.id == "go"
        return None if action.typing else await self._take_name()

    async def _take_name(self) -> Go:
        """Somebody who chose to go on before giving one goes on as soon as they have."""
        self.focus = Focus("name", typing=True)
        if not self._typed.strip():
            return None
        await self._lobby.rename(self._typed)
        self.focus = Focus("go")
        try:
            return await self._go_on() if self._going_on else None
        except ProblemError as error:
            return Back(error.problem)

    async def _go_on(self) -> Go:
        if self._code and (room := await self._join()):
            return Replace("/table", room)
        return Replace("/night", action="arrive") if self._code or self._to_night else Back()

    async def _back_to_night(self) -> Go:
        """For a guest's return code."""
        room = await self._join()
        if room and not room.view.plays_for_night:
            await room.leave()  # nobody is seated while they are at another game
            room = None
        return Replace("/night", room, "arrive")

    async def _join(self) -> RoomClient | None:
        """`None` for a return code that leads to the night, and to no game."""
        try:
            return await self._lobby.join(self._code)
        except ProblemError as error:
            if error.problem.kind is not ProblemKind.BACK_IN_NIGHT:
                raise
        return None
