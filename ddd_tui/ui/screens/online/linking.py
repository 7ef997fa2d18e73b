"""The two ends of linking a device: showing a code, and asking before one is used."""

from collections.abc import Callable
from contextlib import closing
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ddd_tui.bus.member_requests import LINK_MINUTES
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.client.lobby import LobbyClient
from ddd_tui.text.devices import link_question
from ddd_tui.ui.screens.base import GO_BACK, REQUESTS, BaseScreen
from ddd_tui.ui.screens.online.question import QuestionScreen
from ddd_tui.ui.services import Online
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.online.invitation_sheet import CodeToShare, InvitationSheet


class LinkCodeScreen(BaseScreen[None]):
    """A code for the member's next device. It closes when that is linked."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("c", "copy", id="link.copy")]

    def __init__(self, online: Online, code: str) -> None:
        super().__init__()
        about = self.say("link.code_about", name=online.lobby.me.name, count=LINK_MINUTES)
        address = online.address
        self._shared = CodeToShare(
            code, address.link("link", code), address.command("link", code), about
        )
        self._copied = False
        self._lobby = online.lobby

    def body(self) -> ComposeResult:
        yield InvitationSheet(self._shared)

    def on_mount(self) -> None:
        self.start(self._close_once_used)

    async def _close_once_used(self) -> None:
        before = self._lobby.me.devices_linked
        with closing(self._lobby.changes()) as changes:
            async for me in changes:
                if me.devices_linked > before:
                    self.finish(None)

    def fill(self) -> None:
        title = self.say("share.copied" if self._copied else "device.add")
        self.frame(title, KeyHint("c", "copy", "c"), GO_BACK)

    def action_copy(self) -> None:
        self.context.display.copy(self.app, self._shared.text)
        self._copied = True
        self.fill()


async def offer_link(
    screen: BaseScreen[Any],
    lobby: LobbyClient,
    code: str,
    not_linked: Callable[[Problem | None], None],
) -> None:
    """Ask over `screen` whether to use a code. If it is used, the session ends and begins anew."""

    async def link() -> None:
        try:
            await lobby.link(code, agreed=bool(offer.own_name))
        except ProblemError as error:
            not_linked(error.problem)

    def answered(yes: bool | None) -> None:
        if yes:
            screen.start(link, group=REQUESTS)
        else:
            not_linked(None)

    try:
        offer = await lobby.preview_link(code)
    except ProblemError as error:
        not_linked(error.problem)
        return
    say = screen.say
    question = (say("link.title"), link_question(say, offer), say("link.yes"))
    screen.app.push_screen(QuestionScreen(*question, harmless=not offer.own_name), answered)
