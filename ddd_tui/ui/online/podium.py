"""The end of a game on a server: the podium, with the record's id and the new rating."""

from textual import getters
from textual.app import ComposeResult

from ddd_tui.bus.club import Visit
from ddd_tui.ui.drawing.text import Line, Span
from ddd_tui.ui.online.base import ClubApp
from ddd_tui.ui.online.talk import TYPING_HINTS, Status, TalkLine
from ddd_tui.ui.online.ticker import follow
from ddd_tui.ui.play.scene import Scene
from ddd_tui.ui.screens.podium import PodiumScreen
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.menu import Item, Menu


class OnlinePodium(PodiumScreen):
    app = getters.app(ClubApp)
    talk = getters.query_one(TalkLine)

    def __init__(self, visit: Visit, scene: Scene, host: bool) -> None:
        super().__init__(scene, host)
        self._visit = visit
        self._result = visit.room.value.result

    def body(self) -> ComposeResult:
        yield from super().body()
        yield TalkLine(self._visit)

    def on_mount(self) -> None:
        self.run_worker(follow(self._visit, self.fill))

    def on_talk_line_changed(self) -> None:
        self.fill()

    def fill(self) -> None:
        super().fill()
        record: Line = ()
        rating = ""
        if result := self._result:
            command = self.app.address.command("record", result.record_id)
            record = (Span(self.say("podium.record", command=command), "dim"),)
            if result.points:
                before, after = result.points
                rating = self.say("podium.rating", points=after, change=f"{after - before:+}")
        self.talk.rest_on(Status(record, rating))

    def frame(self, title: str, *hints: KeyHint) -> None:
        typing = self.talk.draft is not None
        super().frame(title, *(TYPING_HINTS if typing else (*hints, *self.talk.hints)))

    def items(self) -> list[Item]:
        room, items = self._visit.room.value, super().items()
        if not room.waiting:
            return items
        about = self.say("podium.together")
        if (seconds := room.seconds_left) is not None:
            about = self.say("podium.hurry", count=seconds)
        if items[0].id == "rematch":
            return [items[0]._replace(about=about), *items[1:]]
        return [Item("rematch", self.say("podium.stay"), about), *items]

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if event.id == "rematch":
            self._visit.stay()
