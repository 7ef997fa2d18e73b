"""Before a game between people: they sit down, add their words to the seed, and start."""

import asyncio
from collections.abc import Sequence

from textual import work
from textual.app import ComposeResult

from ddd_tui.bus.link import Reply
from ddd_tui.bus.problems import Problem
from ddd_tui.bus.room_view import LONGEST_WORD, WaitingView
from ddd_tui.client.room import RoomClient
from ddd_tui.ui.model.teams import open_teams
from ddd_tui.ui.screens.base import CONFIRM, GO_BACK, REQUESTS, BaseScreen
from ddd_tui.ui.screens.online.room_stream import RoomResult, handed_on, read_or_tick
from ddd_tui.ui.services import Online
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.dice_banner import DiceBanner
from ddd_tui.ui.widgets.menu import Item, Menu
from ddd_tui.ui.widgets.online.chat_line import ChatLine, StatusLine
from ddd_tui.ui.widgets.online.invitation_sheet import CodeToShare, InvitationSheet, copy_item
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
        self._copied = False
        self._menu = Menu(longest_text=LONGEST_WORD)
        self._menu.add_problem(self.context.describe(*warnings))

    def body(self) -> ComposeResult:
        yield DiceBanner()
        yield RoomSheet()
        yield InvitationSheet()
        yield self._menu
        yield self.chat

    def on_mount(self) -> None:
        self.start(self._read_room)

    def fill(self, at: str | None = None) -> None:
        view = self._room.view
        if not isinstance(waiting := view.stage, WaitingView):
            return
        hints = (_CHOOSE, CONFIRM, *self.chat_hints, _LEAVE)
        self.frame(self._title(waiting), *((GO_BACK,) if self._showing_qr else hints))
        names = [seat.name or waiting.challenged or "" for seat in waiting.seats]
        self.query_one(DiceBanner).show(open_teams(self.say, waiting.config, names))
        self.query_one(RoomSheet).show(RoomDetails(view, waiting, self._invitation()))
        self.query_one(InvitationSheet).show(self._invitation())
        self._menu.offer(self._items(waiting), at)
        self.chat.update(StatusLine())

    def on_menu_typed(self, event: Menu.Typed) -> None:
        self._await_reply(self._room.add_word(event.text))

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if event.id == "word":
            self.fill(at="go")
        elif event.id == "leave":
            self.action_leave()
        elif event.id == "copy":
            self.context.display.copy(self.app, self._invitation().text)
            self._copied = True
            self.fill()
        elif event.id == "qr":
            self._show_qr(True)
        else:
            self._await_reply(self._room.ready())

    def action_leave(self) -> None:
        if self._showing_qr:
            self._show_qr(False)
        else:
            super().action_leave()

    @property
    def _showing_qr(self) -> bool:
        return self.has_class("-qr")

    def _show_qr(self, shown: bool) -> None:
        """In place of the rest, and not on a screen above: the game may start at any moment."""
        self.set_class(shown, "-qr")
        self.set_focus(None if shown else self._menu)
        self.fill()

    @work(group=REQUESTS)
    async def _await_reply(self, reply: Reply) -> None:
        self._menu.add_problem(self.context.describe(await asyncio.shield(reply)))

    async def _read_room(self) -> None:
        while isinstance(self._room.view.stage, WaitingView):
            await read_or_tick(self._room)
            self.fill()
        self.finish(handed_on(self._room))

    def _title(self, waiting: WaitingView) -> str:
        if (seconds := self._room.seconds_left) is None:
            return self.say("room.rematch" if waiting.rematch else "room.title")
        if waiting.challenged:
            return self.say("challenge.awaiting", seconds=seconds)
        key = "room.seeking" if waiting.seeking else "room.starting"
        return self.say(key, seconds=seconds)

    def _invitation(self) -> CodeToShare:
        address, code = self._online.address, self._room.view.code
        about = self.say("share.scan")
        return CodeToShare(code, address.link("join", code), address.joining(code), about)

    def _items(self, waiting: WaitingView) -> list[Item]:
        say, invitation = self.say, self._invitation()
        sharing = [copy_item(say, invitation, copied=self._copied)]
        if invitation.link and self.context.look.unicode:
            sharing.append(Item("qr", say("share.qr"), say("share.qr_about")))
        leave = (
            []
            if self.context.small
            else [Item("leave", say("room.leave"), say("room.leave_about"))]
        )
        word = Item("word", say("room.word"), say("room.word_about"), text="", opens=True)
        seal = Item("seal", say("room.seal"), waiting.seal, enabled=False)
        checks = (seal,) if waiting.own_seat is None else (seal, word)
        dice = Item("dice", say("room.dice"), say("room.dice_about"), shortcut="d", items=checks)
        if waiting.challenged:
            about = say("challenge.awaiting_about", name=waiting.challenged)
            awaited = Item("go", say("challenge.awaited"), about, enabled=False)
            return [awaited, dice, Item("leave", say("challenge.withdraw"))]
        if waiting.may_start:
            return [Item("go", say("room.start"), say("room.host_about")), *sharing, dice, *leave]
        if waiting.own_seat is None:
            about = say("room.keys_only" if waiting.needs_key else "room.watch_about")
            return [Item("go", say("room.watch"), about, enabled=False), *sharing, dice, *leave]
        if waiting.seeking:
            step = "give_up"
        elif waiting.opener == waiting.own_seat:
            step = "start"
        else:
            step = "wait" if waiting.seats[waiting.own_seat].ready else "ready"
        about = say("room.full_about" if waiting.starts_when_full else f"room.{step}_about")
        return [
            Item("go", say(f"room.{step}"), about, enabled=step != "wait"),
            *sharing,
            dice,
            *leave,
        ]
