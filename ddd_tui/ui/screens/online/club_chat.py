"""The lobby's chat."""

from contextlib import suppress

from textual import work
from textual.app import ComposeResult

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.room_view import LONGEST_CHAT, ChatMessage
from ddd_tui.client.lobby import LobbyClient
from ddd_tui.ui.screens.base import GO_BACK, REQUESTS, BaseScreen
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.group import Group
from ddd_tui.ui.widgets.menu import Item, Menu
from ddd_tui.ui.widgets.online.chat_log import ChatLog, counter

_FIELD = 50


class ClubChatScreen(BaseScreen[None]):
    """Its last lines, over a field for the next. Somebody who comes here reads it, muted or not."""

    def __init__(self, lobby: LobbyClient) -> None:
        super().__init__()
        self._club = lobby.club
        self._chat: tuple[ChatMessage, ...] = ()
        self._typed = ""
        self._said = ChatLog(empty="lobby.chat_empty")
        self._menu = Menu(width=76, longest_text=_FIELD)

    def body(self) -> ComposeResult:
        yield Group(self._said, id="said")
        yield self._menu

    def on_mount(self) -> None:
        self.start(self._follow)

    def fill(self) -> None:
        say = self.say
        self.frame(say("lobby.chat"), KeyHint("enter", "send", "enter", button=False), GO_BACK)
        self._said.show(self._chat)
        about = counter(self._typed).text
        item = Item("say", say("chat.prompt"), about, text="", longest=LONGEST_CHAT, opens=True)
        self._menu.offer([item])

    def on_menu_typed(self, event: Menu.Typed) -> None:
        self._typed = event.text
        self.fill()

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        self._send(event.text)

    async def _follow(self) -> None:
        with suppress(ProblemError):  # the session has ended, and the app is about to
            async for news in self._club.news():
                self._chat = news.chat
                self._said.show(self._chat)

    @work(group=REQUESTS, description="say a line")
    async def _send(self, text: str) -> None:
        try:
            await self._club.say(text)
        except ProblemError as error:
            self._menu.add_problem(self.context.describe(error.problem))
        else:
            self._typed = ""
            self._menu.forget_typing()
            self.fill()
