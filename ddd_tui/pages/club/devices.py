"""A member's name, devices and data, and the two ends of linking a device."""

from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial

from ddd_tui.bus.member_requests import LINK_MINUTES, DeviceView
from ddd_tui.bus.problems import ProblemError
from ddd_tui.config.address import LONGEST_INVITATION, code_in
from ddd_tui.config.game import LONGEST_NAME
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.club import SharedCode
from ddd_tui.pages.blocks.common import Item, Phrase
from ddd_tui.pages.page import Back, Go, Open, Page
from ddd_tui.pages.question import QuestionPage
from ddd_tui.pages.room import toggle_mute
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, PageView
from ddd_tui.text import Translator
from ddd_tui.text.devices import device_name, last_use, link_question


def name_item(user: User) -> Item:
    say, me = user.say, user.lobby.me
    name = "" if me.nameless else me.name
    return Item("name", say("lobby.name"), say("lobby.name_about"), text=name, longest=LONGEST_NAME)


def code_item(say: Translator) -> Item:
    return Item(
        "code", say("link.enter"), say("link.enter_about"), text="", longest=LONGEST_INVITATION
    )


class Membership:
    """The settings that only a server has."""

    def __init__(self, user: User) -> None:
        self._user = user
        self._devices: tuple[DeviceView, ...] = ()

    async def load(self) -> None:
        self._devices = await self._user.lobby.devices()

    def group(self) -> Item:
        say, muted = self._user.say, self._user.settings.muted
        items: tuple[Item, ...] = (
            Item("add", say("device.add"), say("device.add_about")),
            *map(self._device_item, self._devices),
            code_item(say),
            name_item(self._user),
            Item("mute", say("line.unmute" if muted else "line.mute")),
        )
        if self._user.lobby.me.name:  # nothing is stored of somebody who has only looked
            items += (Item("erase", say("member.delete"), say("member.delete_about")),)
        return Item("membership", say("member.title"), say("member.about"), items=items)

    async def act(self, action: Action) -> Go:
        user, say, lobby = self._user, self._user.say, self._user.lobby
        match action.id.split(":", 1):
            case ["add"]:
                return Open(LinkCodePage(user, await lobby.new_link_code()))
            case ["code"] if code := code_in(action.text):
                return Open(address_of("link", code))
            case ["name"] if action.text != name_item(user).text:
                await lobby.rename(action.text)
            case ["mute"]:
                return await toggle_mute(user)
            case ["erase"]:
                text = say("member.delete_ask", name=lobby.me.name)
                return self._ask(say("member.delete"), text, lobby.delete_my_data)
            case ["device", _] if len(self._devices) == 1:
                raise ProblemError("device.last")
            case ["device", id_]:
                name = device_name(say, next(each for each in self._devices if each.id == id_))
                text = say("device.remove_ask", device=name)
                return self._ask(say("device.remove"), text, partial(lobby.remove_device, id_))
        return None

    def _ask(self, title: str, text: str, then: Callable[[], Awaitable[None]]) -> Go:
        return Open(QuestionPage(self._user, "/settings", (title, text, title), then))

    def _device_item(self, device: DeviceView) -> Item:
        say = self._user.say
        name, used = device_name(say, device), last_use(say, device)
        badge = (Phrase(say("device.this"), "good"),) * device.current
        about, spoken = (
            f"{used} {say('device.remove_about')}",
            f"{say('device.list')}: {name}. {used}",
        )
        return Item(f"device:{device.id}", name, about, badge, spoken=spoken)


class LinkCodePage(Page):
    """A code for the member's next device. It closes when that is linked."""

    address = "/settings"

    def __init__(self, user: User, code: str) -> None:
        super().__init__(user)
        self._code, self._linked = code, user.lobby.me.devices_linked

    async def run(self) -> None:
        with closing(self.user.lobby.changes()) as changes:
            async for me in changes:
                if me.devices_linked > self._linked:
                    self.go(Back())

    def view(self) -> PageView:
        return PageView(self.say("device.add"), (link_invitation(self.user, self._code),))


def link_invitation(user: User, code: str) -> SharedCode:
    address = user.server.address
    about = user.say("link.code_about", name=user.lobby.me.name, count=LINK_MINUTES)
    return SharedCode(code, address.link("link", code), address.command("link", code), about)


async def link(user: User, code: str) -> Page:
    """Asks whether to use a code. If it is used, the session ends and begins anew."""
    say, lobby = user.say, user.lobby
    offer = await lobby.preview_link(code)
    words = (say("link.title"), link_question(say, offer), say("link.yes"))
    then = partial(lobby.link, code, agreed=bool(offer.own_name))
    return QuestionPage(user, address_of("link", code), words, then, harmless=not offer.own_name)
