"""The lobby's chat. Somebody who comes here reads it, muted or not."""

from functools import partial

from ddd_tui.bus.club_view import ClubNews
from ddd_tui.bus.room_view import LONGEST_CHAT
from ddd_tui.pages.blocks.club import Chat
from ddd_tui.pages.blocks.common import Choices, Item
from ddd_tui.pages.club.welcome import once_named
from ddd_tui.pages.page import Go, Page
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, PageView
from ddd_tui.runtime.streams import Followed


class ChatPage(Page):
    address = "/chat"

    def __init__(self, user: User) -> None:
        super().__init__(user)
        self._news = Followed(user.lobby.club.news, ClubNews())

    async def load(self) -> None:
        await self._news.load()

    async def follow(self) -> None:
        await self._news.follow(self.changed)

    def view(self) -> PageView:
        say = self.say
        line = Item(
            "line", say("chat.prompt"), text="", longest=LONGEST_CHAT, spoken=say("lobby.chat_ask")
        )
        return PageView(
            say("lobby.chat"),
            (
                Chat(self.user.lobby.me.heard(self._news.now.chat), empty=say("lobby.chat_empty")),
                Choices((line,)),
            ),
        )

    async def act(self, action: Action) -> Go:
        if not action.text.strip():
            return None
        return await once_named(self.user, partial(self.user.lobby.club.say, action.text))
