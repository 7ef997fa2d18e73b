"""Takes the player through a room's screens, from its waiting room to its games and back."""

from collections.abc import Callable, Sequence
from typing import Any

from textual.app import App

from ddd_tui.bus.problems import Problem
from ddd_tui.bus.room_client import RoomClient
from ddd_tui.bus.room_view import WaitingView
from ddd_tui.ui.screens.game.screen import GameScreen
from ddd_tui.ui.screens.online.policy import RoomPolicy
from ddd_tui.ui.screens.online.room_stream import RoomResult
from ddd_tui.ui.screens.online.waiting_room import WaitingRoomScreen
from ddd_tui.ui.services import Online


def show_room(
    app: App[Any],
    online: Online,
    room: RoomClient,
    tell: Callable[[Problem], None],
    warnings: Sequence[Problem] = (),
) -> None:
    """Push the screen for the room's stage, and the next whenever one hands the room on.

    When the last has gone the room is left, and `tell` is given anything that remains to be said.
    """

    def dismissed(result: RoomResult | None) -> None:
        if isinstance(result, RoomClient):
            show_room(app, online, result, tell)
            return
        room.leave()
        if result:
            tell(result)

    if isinstance(room.view.stage, WaitingView):
        app.push_screen(WaitingRoomScreen(online, room, warnings), dismissed)
    else:
        app.push_screen(GameScreen(RoomPolicy(online, room), warnings), dismissed)
