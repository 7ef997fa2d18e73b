"""The page for whatever stage a room is at."""

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.room_view import WaitingView
from ddd_tui.bus.saves import Saved
from ddd_tui.client.games import RoomLink
from ddd_tui.config.game import GameConfig
from ddd_tui.pages.board.playing import game_page
from ddd_tui.pages.page import Open, Page
from ddd_tui.pages.user import User
from ddd_tui.text.lineup import missing_expert


async def table(user: User, given: GameConfig | Saved | RoomLink | None = None) -> Page | Open:
    """A game that is given is started. Without anything, it is the one that the player was at."""
    if isinstance(given, GameConfig):
        room = await user.games.open(given)
    elif isinstance(given, Saved):
        room = await user.games.resume(given)
    elif found := given or await _own_room(user):
        room = found
    else:
        return Open("/podium")  # it has ended meanwhile
    user.room = room
    if room.view.plays_for_night:
        return Open("/night", room)
    if isinstance(room.view.stage, WaitingView):
        from ddd_tui.pages.club.waiting_room import WaitingRoomPage

        return WaitingRoomPage(user, room)
    page = game_page(user, room)
    if isinstance(given, GameConfig | Saved):
        page.tell(*missing_expert(given))
    return page


async def seat(user: User) -> Open:
    """The room that the player was waiting or watching in."""
    if not (room := await user.lobby.return_to_room()):
        raise ProblemError("page.table_gone")
    return Open("/table", room)


async def _own_room(user: User) -> RoomLink | None:
    if user.online:
        return await user.lobby.return_to_room()
    saved = (await user.library.unfinished()).latest
    return await user.games.resume(saved) if saved else None
