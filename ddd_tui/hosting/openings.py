"""Where somebody who has just connected begins: a room, the night, a question or the menu."""

from dataclasses import dataclass

from ddd_tui.bus.night_view import NightStage
from ddd_tui.bus.problems import ProblemError, ProblemKind
from ddd_tui.client.night import look_at_night
from ddd_tui.client.room import RoomClient
from ddd_tui.hosting.remote_player import RemotePlayer
from ddd_tui.ui.services import Arrival, NightOpening, Training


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
    night: bool = False
    """Whether to join the club night. Then `table` is a guest's return code."""


async def opening_for(
    player: RemotePlayer, wish: Wish
) -> RoomClient | Training | NightOpening | None:
    """Over SSH a wrong code ends the command, so that it can be typed again."""
    if wish.training:
        return wish.training
    lobby = player.lobby
    room = None
    try:
        if wish.table:
            room = await lobby.join(wish.table)
        elif not wish.night:
            return await lobby.rejoin(only_games=wish.only_games)
    except ProblemError as error:
        if error.problem.kind is not ProblemKind.BACK_IN_NIGHT:
            raise
    if room and not wish.night:
        return room
    if room and not room.view.plays_for_night:
        await room.leave()  # nobody is seated while they are at another game
        room = None
    await lobby.club.join_night()
    return room or NightOpening.NIGHT


async def opening_in_browser(
    player: RemotePlayer, wish: Wish, *, only_to_link: bool
) -> RoomClient | Arrival | Training | NightOpening | None:
    """A link that leads nowhere any more ends at the menu, with the reason."""
    lobby = player.lobby
    try:
        if wish.link:
            await lobby.preview_link(wish.link)
            return Arrival(link=wish.link, only_to_link=only_to_link)
        if wish.returning and (room := await lobby.return_to_room()):
            return room
        if lobby.me.nameless:
            return await lobby.rejoin() or await _first_visit(player, wish)
        if wish.returning and await _is_back_at_night(player, wish):
            return NightOpening.NIGHT
        # Somebody who has played since they came by a table's link, and has left, is not led back.
        has_left = wish.returning and lobby.me.stored
        return await opening_for(player, Wish() if has_left else wish)
    except ProblemError as error:
        if only_to_link:
            raise
        player.warnings.append(error.problem)
        return Arrival() if lobby.me.nameless else None


async def _first_visit(player: RemotePlayer, wish: Wish) -> Arrival:
    """Nobody is invited to a night that is not there."""
    if wish.night:
        standings = (await look_at_night(player.lobby)).standings
        if not standings or standings.night.stage is NightStage.OVER:
            raise ProblemError("night.over" if standings else "night.none")
    return Arrival(table=wish.table, night=wish.night)


async def _is_back_at_night(player: RemotePlayer, wish: Wish) -> bool:
    """A page that connects again ends no pause, and takes nobody from another device."""
    await player.lobby.club.join_night(only_if_playing=True)
    view = await look_at_night(player.lobby)
    return view.takes_part or (wish.night and view.own is not None)
