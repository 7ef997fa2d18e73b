"""Before a game between people: they sit down, add their words to the seed, and start."""

import asyncio
from collections.abc import Sequence

from textual import work
from textual.app import ComposeResult

from ddd_tui.bus.link import Reply
from ddd_tui.bus.problems import Problem
from ddd_tui.bus.room_client import RoomClient
from ddd_tui.bus.room_view import LONGEST_WORD, RoomView, WaitingView
from ddd_tui.ui.model.teams import open_teams
from ddd_tui.ui.screens.base import CONFIRM, REQUESTS, BaseScreen
from ddd_tui.ui.screens.online.room_stream import RoomResult, handed_on, read_or_tick
from ddd_tui.ui.services import Online
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.dice_banner import DiceBanner
from ddd_tui.ui.widgets.menu import Item, Menu
from ddd_tui.ui.widgets.online.chat_line import ChatLine, StatusLine
from ddd_tui.ui.widgets.online.room_sheet import RoomDetails, RoomSheet

_CHOOSE, _LEAVE = KeyHint("up_down", "choose"), KeyHint("esc", "leave", "escape")


class WaitingRoomScreen(BaseScreen[RoomResult]):
    """Reads the room's stream for as long as people are waiting, and then hands the room on."""

    chat: ChatLine

    def __init__(self, online: Online, room: RoomClient, warnings: Sequence[Problem] = ()) -> None:
        super().__init__()
        self.chat = ChatLine(room)
        self._online = online
        self._room = room
        self._menu = Menu(longest_text=LONGEST_WORD)
        self._menu.add_problem(self.context.describe(*warnings))

    def body(self) -> ComposeResult:
        yield DiceBanner()
        yield RoomSheet()
        yield self._menu
        yield self.chat

    def on_mount(self) -> None:
        self.start(self._read_room)

    def fill(self) -> None:
        view = self._room.view
        if not isinstance(waiting := view.stage, WaitingView):
            return
        self.frame(self._title(view, waiting), _CHOOSE, CONFIRM, *self.chat_hints, _LEAVE)
        names = [seat.name for seat in waiting.seats]
        self.query_one(DiceBanner).show(open_teams(self.say, waiting.config, names))
        joining = self._online.address.joining(view.code)
        self.query_one(RoomSheet).show(RoomDetails(view, waiting, joining))
        self._menu.offer(self._items(view, waiting))
        self.chat.update(StatusLine())

    def on_menu_typed(self, event: Menu.Typed) -> None:
        self._await_reply(self._room.add_word(event.text))

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if event.id == "word":
            self._menu.action_move(-1)
        elif event.id == "leave":
            self.action_leave()
        else:
            self._await_reply(self._room.ready())

    @work(group=REQUESTS)
    async def _await_reply(self, reply: Reply) -> None:
        self._menu.add_problem(self.context.describe(await asyncio.shield(reply)))

    async def _read_room(self) -> None:
        while isinstance(self._room.view.stage, WaitingView):
            await read_or_tick(self._room)
            self.fill()
        self.finish(handed_on(self._room))

    def _title(self, view: RoomView, waiting: WaitingView) -> str:
        if (seconds := self._room.seconds_left) is None:
            return self.say("room.rematch" if waiting.rematch else "room.title")
        key = "room.seeking" if _alone_seeking(view, waiting) else "room.starting"
        return self.say(key, seconds=seconds)

    def _items(self, view: RoomView, waiting: WaitingView) -> list[Item]:
        say = self.say
        leave = Item("leave", say("room.leave"), say("room.leave_about"))
        if waiting.own_seat is None:
            keys_only = view.options.rated and self._online.lobby.me.guest and _has_room(waiting)
            about = say("room.keys_only" if keys_only else "room.watch_about")
            return [Item("go", say("room.watch"), about, enabled=False), leave]
        if _alone_seeking(view, waiting):
            step = "give_up"
        elif waiting.opener == waiting.own_seat:
            step = "start"
        else:
            step = "wait" if waiting.seats[waiting.own_seat].ready else "ready"
        return [
            Item("go", say(f"room.{step}"), say(f"room.{step}_about"), enabled=step != "wait"),
            Item("word", say("room.word"), say("room.word_about"), text="", opens=True),
            leave,
        ]


def _has_room(waiting: WaitingView) -> bool:
    return any(not seat.name for seat in waiting.seats)


def _alone_seeking(view: RoomView, waiting: WaitingView) -> bool:
    return view.options.matched and _has_room(waiting) and not waiting.rematch
