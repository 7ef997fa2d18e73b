"""Where an invitation leads, and where a browser gives its name before it meets anybody."""

from collections.abc import Awaitable, Callable

from ddd_tui.bus.problems import ProblemError, ProblemKind
from ddd_tui.client.room import RoomClient
from ddd_tui.config.address import code_in
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.common import Choices, Item, Lineup, Logo
from ddd_tui.pages.club.devices import code_item, name_item
from ddd_tui.pages.page import Back, Go, Open, Page, Replace
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, Focus, PageView

Meeting = Callable[[], Awaitable[Go]]


async def once_named(user: User, meet: Meeting) -> Go:
    """For whatever would show the player to other people."""
    return Open(WelcomePage(user, then=meet)) if user.lobby.me.nameless else await meet()


async def to_table(user: User, enter: Callable[[], Awaitable[RoomClient]]) -> Go:
    async def meet() -> Go:
        try:
            return Open("/table", await enter())
        except ProblemError as error:
            return Open(_offer_in(error))

    return await once_named(user, meet)


def _offer_in(error: ProblemError) -> str:
    """The address of the slow table that a code has led to. Any other refusal is raised."""
    if error.problem.kind is not ProblemKind.ONLY_OFFERED:
        raise error
    return address_of("slow", error.problem.facts["code"])


class WelcomePage(Page):
    """It goes on to the table with this `code`, to the night, or back to where `then` leads.

    Arriving does that at once for somebody who has a name.
    """

    def __init__(
        self, user: User, code: str = "", *, to_night: bool = False, then: Meeting | None = None
    ) -> None:
        super().__init__(user)
        self.address = "/night" if to_night else address_of("join", code)
        if then:  # no address could open that again, so a reload leads to the page below
            self.address = "/"
        self._lobby, self._code, self._to_night, self._then = user.lobby, code, to_night, then
        self._typed = name_item(user).text or ""
        self.focus = Focus("go") if self._typed else Focus("name", typing=True)

    def view(self) -> PageView:
        say, purpose, go = self.say, "welcome.meet", "lesson.next"
        if self._code:
            purpose, go = "welcome.invited", "welcome.sit"
        elif self._to_night:
            purpose, go = "welcome.night", "welcome.join_night"
        name = name_item(self.user)._replace(about=say("welcome.name_about"), live=True)
        items = (
            name._replace(text=self._typed),
            Item("go", say(go)),
            Item("learn", say("menu.learn"), say("menu.learn_about"), link="/tutorial"),
            Item("known", say("welcome.known"), items=(code_item(say),)),
        )
        return PageView(say(purpose), (Logo(say(purpose)), Lineup(), Choices(items, "go")))

    async def act(self, action: Action) -> Go:
        match action.id:
            case "arrive":
                return None if self._lobby.me.nameless else await self._go_on()
            case "night":
                return await self._back_to_night()
            case "code":
                return Open(address_of("link", code)) if (code := code_in(action.text)) else None
            case "learn":
                return Open("/tutorial", False)
            case "name":
                self._typed = action.text
        return None if action.typing else await self._take_name()

    async def _take_name(self) -> Go:
        self.focus = Focus("name", typing=True)
        if not self._typed.strip():
            raise ProblemError("welcome.name_first")
        if self._typed != self._lobby.me.name:
            await self._lobby.rename("_".join(self._typed.split()))  # people give their full name
        try:
            return await self._go_on()
        except ProblemError as error:
            return Back(error.problem)

    async def _go_on(self) -> Go:
        try:
            if self._code and (room := await self._join()):
                return Replace("/table", room)
        except ProblemError as error:
            return Replace(_offer_in(error))
        if self._code or self._to_night:
            return Replace("/night", action="arrive")
        return Back(then=await self._then() if self._then else None)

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
