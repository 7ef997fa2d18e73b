"""The settings that only a server has: a member's name, devices and data."""

from collections.abc import Awaitable, Callable
from functools import partial

from textual import work
from textual.app import ComposeResult

from ddd_tui.bus.member_requests import DeviceView
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.config.address import LONGEST_INVITATION, code_in
from ddd_tui.config.game import LONGEST_NAME
from ddd_tui.text import Translator
from ddd_tui.text.devices import device_name, last_use
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.screens.base import CHOOSE, CONFIRM, GO_BACK, REQUESTS, BaseScreen
from ddd_tui.ui.screens.online.linking import LinkCodeScreen, offer_link
from ddd_tui.ui.screens.online.question import QuestionScreen
from ddd_tui.ui.services import Online
from ddd_tui.ui.widgets.dice_banner import ALL_SIX, DiceBanner
from ddd_tui.ui.widgets.menu import Item, Menu


def member_item(say: Translator) -> Item:
    return Item("member", say("member.title"), say("member.about"))


def code_item(say: Translator) -> Item:
    about = say("link.enter_about")
    return Item("code", say("link.enter"), about, text="", opens=True, longest=LONGEST_INVITATION)


class MemberScreen(BaseScreen[None]):
    def __init__(self, online: Online) -> None:
        super().__init__()
        self._online = online
        self._lobby = online.lobby
        self._devices: tuple[DeviceView, ...] = ()
        self._menu = Menu(width=60, longest_text=LONGEST_NAME)

    def body(self) -> ComposeResult:
        yield DiceBanner(ALL_SIX)
        yield self._menu

    def fill(self, at: str | None = None) -> None:
        say = self.say
        self.frame(say("member.title"), CHOOSE, CONFIRM, GO_BACK)
        name = Item("name", say("lobby.name"), say("lobby.name_about"), opens=True)
        items = [
            Item("add", say("device.add"), say("device.add_about"), shortcut="a"),
            *map(self._device_item, self._devices),
            code_item(say),
            name._replace(text=self._lobby.me.name),
            Item("delete", say("member.delete"), say("member.delete_about")),
        ]
        self._menu.offer(items, at)

    def on_screen_resume(self) -> None:
        if self.is_active:
            self._try(self._load)

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        say, lobby = self.say, self._lobby
        match event.id:
            case "add":
                self._try(self._show_code)
            case "code":
                self._try(partial(offer_link, self, lobby, code_in(event.text), self._tell))
            case "name":
                self._try(partial(self._rename, event.text))
            case "delete":
                text = say("member.delete_ask", name=lobby.me.name)
                self._ask(say("member.delete"), text, lobby.delete_my_data)
            case _ if len(self._devices) == 1:
                self._tell(Problem("device.last"))
            case chosen:
                device = next(each for each in self._devices if each.id == chosen)
                text = say("device.remove_ask", device=device_name(say, device))
                self._ask(say("device.remove"), text, partial(self._remove, chosen))

    def _device_item(self, device: DeviceView) -> Item:
        say = self.say
        badge = (Span(say("device.this"), "good"),) if device.current else ()
        about = f"{last_use(say, device)} {say('device.remove_about')}"
        return Item(device.id, device_name(say, device), about, badge=badge)

    def _ask(self, title: str, text: str, then: Callable[[], Awaitable[None]]) -> None:
        def answered(yes: bool | None) -> None:
            if yes:
                self._try(then)

        self.app.push_screen(QuestionScreen(title, text, title), answered)

    @work(group=REQUESTS, description="ask about the member")
    async def _try(self, request: Callable[[], Awaitable[None]]) -> None:
        try:
            await request()
        except ProblemError as error:
            self._tell(error.problem)

    async def _load(self) -> None:
        self._devices = await self._lobby.devices()
        self.fill()

    async def _show_code(self) -> None:
        self.app.push_screen(LinkCodeScreen(self._online, await self._lobby.new_link_code()))

    async def _rename(self, name: str) -> None:
        if name != self._lobby.me.name:  # or else Enter was to begin typing
            await self._lobby.rename(name)
            self._menu.forget_typing("name")
            self.fill(at="add")

    async def _remove(self, device: str) -> None:
        await self._lobby.remove_device(device)
        await self._load()

    def _tell(self, problem: Problem | None) -> None:
        self._menu.add_problem(self.context.describe(problem))
