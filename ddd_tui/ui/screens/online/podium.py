"""The end of a game on a server."""

from textual.app import ComposeResult

from ddd_tui.bus.room_view import FinishedView, StoredResult
from ddd_tui.client.room import RoomClient
from ddd_tui.ui.drawing.text import Span, rating_text
from ddd_tui.ui.model.scene import Scene
from ddd_tui.ui.screens.podium import PodiumScreen
from ddd_tui.ui.services import Online
from ddd_tui.ui.widgets.menu import Item
from ddd_tui.ui.widgets.online.chat_line import ChatLine, StatusLine


class RoomPodiumScreen(PodiumScreen):
    """The podium, with the chat, the record's id and the new rating.

    The game's screen under it still reads the room, and calls `show_room` after each view.
    """

    chat: ChatLine

    def __init__(self, online: Online, room: RoomClient, scene: Scene, may_rematch: bool) -> None:
        super().__init__(scene, may_rematch)
        self.chat = ChatLine(room)
        self._address = online.address
        self._room = room
        self._result: StoredResult | None = None

    def body(self) -> ComposeResult:
        yield from super().body()
        yield self.chat

    def show_room(self) -> None:
        if self.is_mounted:
            self.fill()

    def fill(self) -> None:
        super().fill()
        if isinstance(stage := self._room.view.stage, FinishedView):
            self._result = stage.result  # kept, for the room may close under the podium
        self.chat.update(self._stored(self._result) if self._result else StatusLine())

    def items(self) -> list[Item]:
        stage, items = self._room.view.stage, super().items()
        if self.context.small:  # a button beside the chat's leads there
            items = [item for item in items if item.id != "menu"]
        if not (isinstance(stage, FinishedView) and stage.waits_for_others):
            return items
        about = self.say("podium.together")
        if (seconds := self._room.seconds_left) is not None:
            about = self.say("podium.hurry", count=seconds)
        if items[0].id == "rematch":
            return [items[0]._replace(about=about), *items[1:]]
        if seconds is None:
            about = self.say("podium.stay_about")
        return [Item("rematch", self.say("podium.stay"), about), *items]

    def _stored(self, result: StoredResult) -> StatusLine:
        command, rating = self._address.command("record", result.record_id), ""
        if result.points:
            before, after = result.points
            points = rating_text(after, result.provisional)
            rating = self.say("podium.rating", points=points, change=f"{after - before:+}")
        elif result.no_gain:
            rating = self.say("podium.no_gain")
        if self.context.display.in_browser:
            return StatusLine((), rating)
        return StatusLine((Span(self.say("podium.record", command=command), "dim"),), rating)
