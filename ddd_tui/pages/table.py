"""The page for whatever stage a room is at."""

from ddd_tui.bus.room_view import WaitingView
from ddd_tui.bus.saves import Saved
from ddd_tui.client.games import RoomLink
from ddd_tui.config.game import GameConfig
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.board.playing import game_page
from ddd_tui.pages.page import Open, Page
from ddd_tui.pages.user import User
from ddd_tui.text.lineup import missing_expert


async def table(
    user: User, code: str = "", given: GameConfig | Saved | RoomLink | None = None
) -> Page | Open:
    """A game that is given is started. Without that or a code, it is the last unfinished one."""
    if isinstance(given, GameConfig):
        room = await user.games.open(given)
    elif isinstance(given, Saved):
        room = await user.games.resume(given)
    elif found := given or await _own_room(user, code):
        room = found
    else:  # an address that was passed on serves as an invitation
        return Open(address_of("join", code) if code else "/podium")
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


async def _own_room(user: User, code: str) -> RoomLink | None:
    if code:
        return await user.lobby.return_to_room(code)
    saved = (await user.library.unfinished()).latest
    return await user.games.resume(saved) if saved else None
