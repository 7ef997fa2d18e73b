"""Where somebody who has just connected begins: in a room, at a question, or at the menu."""

from dataclasses import dataclass

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.room_client import RoomClient
from ddd_tui.hosting.remote_player import RemotePlayer
from ddd_tui.ui.services import Arrival, Training


@dataclass(frozen=True)
class Wish:
    """What a connection's command asks for."""

    table: str | None = None
    link: str | None = None
    returning: bool = False
    """Whether a page has connected again by itself, and wants to be where it was."""
    only_games: bool = False
    """Whether to pass over a waiting room that expects them."""
    training: Training | None = None


async def opening_for(player: RemotePlayer, wish: Wish) -> RoomClient | Training | None:
    """Over SSH a wrong code ends the command, so that it can be typed again."""
    if wish.training:
        return wish.training
    lobby = player.lobby
    return await (
        lobby.join(wish.table) if wish.table else lobby.rejoin(only_games=wish.only_games)
    )


async def opening_in_browser(
    player: RemotePlayer, wish: Wish, *, only_to_link: bool
) -> RoomClient | Arrival | Training | None:
    """A link that leads nowhere any more ends at the menu, with the reason."""
    lobby = player.lobby
    try:
        if wish.link:
            await lobby.preview_link(wish.link)
            return Arrival(link=wish.link, only_to_link=only_to_link)
        if wish.returning and (room := await lobby.return_to_room()):
            return room
        if lobby.me.nameless:
            return await lobby.rejoin() or Arrival(table=wish.table)
        # Somebody who has played since they came by a table's link, and has left, is not led back.
        has_left = wish.returning and lobby.me.stored
        return await opening_for(player, Wish() if has_left else wish)
    except ProblemError as error:
        if only_to_link:
            raise
        player.warnings.append(error.problem)
        return Arrival() if lobby.me.nameless else None
