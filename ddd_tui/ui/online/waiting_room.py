"""Before a game between people: they sit down, add their words to the seed, and start."""

from textual import getters
from textual.app import ComposeResult

from ddd_tui.bus.club import Visit
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.rooms import LONGEST_WORD, RoomView, Waiting
from ddd_tui.ui.online.base import ClubPage
from ddd_tui.ui.online.room_sheet import RoomSheet, Sheet, open_teams
from ddd_tui.ui.online.talk import TYPING_HINTS, Status, TalkLine
from ddd_tui.ui.online.ticker import follow
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.menu import Item, Menu
from ddd_tui.ui.widgets.parade import Parade

_HINTS = (KeyHint("up_down", "choose"), KeyHint("enter", "confirm", "enter"))
_LEAVE = KeyHint("esc", "leave", "escape")


class WaitingRoom(ClubPage[str]):
    talk = getters.query_one(TalkLine)

    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit = visit
        self._word = ""

    def body(self) -> ComposeResult:
        yield Parade()
        yield RoomSheet()
        yield Menu(longest_text=LONGEST_WORD)
        yield TalkLine(self._visit)

    def on_mount(self) -> None:
        self.run_worker(self._wait())

    def on_talk_line_changed(self) -> None:
        self.fill()

    def fill(self) -> None:
        room = self._visit.room.value
        if not (waiting := room.waiting):
            return
        typing = self.talk.draft is not None
        hints = TYPING_HINTS if typing else (*_HINTS, *self.talk.hints, _LEAVE)
        self.frame(self._title(room, waiting), *hints)
        names = [chair.name for chair in waiting.chairs]
        self.query_one(Parade).show(open_teams(self.say, waiting.config, names))
        self.query_one(RoomSheet).show(Sheet(room, waiting, self.app.address.joining(room.code)))
        self.query_one(Menu).offer(self._items(room, waiting), problem=self.app.take_problems())
        self.talk.rest_on(Status(()))

    def on_menu_typed(self, event: Menu.Typed) -> None:
        self._word = event.text
        self._visit.add_word(event.text)

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if event.id == "word":
            self.query_one(Menu).action_move(-1)
        elif event.id == "leave":
            self.action_leave()
        else:
            try:
                self._visit.ready()
            except ProblemError as error:
                self.app.problems.append(error.problem)
                self.fill()

    def action_leave(self) -> None:
        self._visit.leave()

    async def _wait(self) -> None:
        await follow(self._visit, self._room_changed)
        self.app.problems += filter(None, [self._visit.farewell])
        self.finish(None)

    def _room_changed(self) -> None:
        if not self._visit.link:
            self.fill()
        elif self.is_active:
            self.app.switch_screen(self.app.screen_for(self._visit))

    def _title(self, room: RoomView, waiting: Waiting) -> str:
        if (seconds := room.seconds_left) is None:
            return self.say("room.rematch" if waiting.rematch else "room.title")
        key = "room.seeking" if _alone_seeking(room, waiting) else "room.starting"
        return self.say(key, seconds=seconds)

    def _items(self, room: RoomView, waiting: Waiting) -> list[Item]:
        say = self.say
        leave = Item("leave", say("room.leave"), say("room.leave_about"))
        if room.seat is None:
            keys_only = (
                any(not chair.name for chair in waiting.chairs) and self.app.club.person.guest
            )
            about = say("room.keys_only" if keys_only and room.terms.rated else "room.watch_about")
            return [Item("go", say("room.watch"), about, enabled=False), leave]
        if _alone_seeking(room, waiting):
            step = "give_up"
        elif waiting.opener == room.seat:
            step = "start"
        else:
            step = "wait" if waiting.chairs[room.seat].ready else "ready"
        return [
            Item("go", say(f"room.{step}"), say(f"room.{step}_about"), enabled=step != "wait"),
            Item("word", say("room.word"), say("room.word_about"), text=self._word, opens=True),
            leave,
        ]


def _alone_seeking(room: RoomView, waiting: Waiting) -> bool:
    empty = any(not chair.name for chair in waiting.chairs)
    return room.terms.matched and empty and not waiting.rematch
