"""Takes the player through a room's screens, from its waiting room to its games and back."""

from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from textual.app import App
from textual.worker import Worker

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.room_view import WaitingView
from ddd_tui.client.night import look_at_night
from ddd_tui.client.room import RoomClient
from ddd_tui.ui.screens.base import REQUESTS
from ddd_tui.ui.screens.game.screen import GameScreen
from ddd_tui.ui.screens.online.night import NightScreen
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

    if room.view.plays_for_night:
        _request(app, partial(show_night, app, online, tell, room, warnings))
    elif isinstance(room.view.stage, WaitingView):
        app.push_screen(WaitingRoomScreen(online, room, warnings), dismissed)
    else:
        app.push_screen(GameScreen(RoomPolicy(online, room), warnings), dismissed)


async def join_night(app: App[Any], online: Online, tell: Callable[[Problem], None]) -> None:
    try:
        await online.lobby.club.join_night()
    except ProblemError as error:
        tell(error.problem)
    else:
        await show_night(app, online, tell)


async def show_night(
    app: App[Any],
    online: Online,
    tell: Callable[[Problem], None],
    room: RoomClient | None = None,
    warnings: Sequence[Problem] = (),
) -> None:
    """Push the night's screen, with a game of the player's over it if one is given."""
    club = online.lobby.club

    async def pause() -> None:
        with suppress(ProblemError):  # the session has ended
            await club.pause_night()

    def dismissed(_: None) -> None:
        _request(app, pause)

    try:
        if room:
            await club.join_night(only_if_playing=True)
        view = await look_at_night(online.lobby)
    except ProblemError as error:
        tell(error.problem)
    else:
        await app.push_screen(NightScreen(online, view, room, warnings), dismissed)


def _request(app: App[Any], job: Callable[[], Coroutine[Any, Any, None]]) -> Worker[None]:
    return app.run_worker(job, group=REQUESTS)
