"""What the pages of a room share: its chat, and leaving it."""

import asyncio
from typing import TYPE_CHECKING, Self, cast

from ddd_tui.bus.link import Reply
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.room_view import ClosedView, PlayingView
from ddd_tui.bus.view import View
from ddd_tui.client.games import RoomLink
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.club import TableTalk
from ddd_tui.pages.blocks.common import Offer
from ddd_tui.pages.page import Back, Go, Replace
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, Notice

if TYPE_CHECKING:
    from ddd_tui.client.room import RoomClient


class Talk:
    """The chat of a room on a server."""

    def __init__(self, user: User, room: RoomLink) -> None:
        self._user, self._room = user, cast("RoomClient", room)

    @classmethod
    def of(cls, user: User, room: RoomLink | None) -> Self | None:
        return cls(user, room) if user.online and room else None

    def block(self) -> TableTalk:
        user, view = self._user, self._room.view
        lines, way_back = () if user.settings.muted else user.lobby.me.heard(view.chat), ""
        if (code := user.lobby.me.return_code) and (user.in_lines or not view.role.watches):
            address, word = user.server.address, "night" if view.plays_for_night else "plain"
            command = address.command(word, code) if user.in_lines else address.joining(code)
            way_back = user.say("table.return", command=command)
        return TableTalk(view.code, lines, view.company, way_back=way_back)

    def offers(self) -> tuple[Offer, ...]:
        say = self._user.say
        if self._room.closed:
            return ()
        if not self._room.view.company:
            return (Offer("say"),)
        mute = say("do.unmute" if self._user.settings.muted else "do.mute")
        return (Offer("say", say("do.talk")), Offer("mute", mute))

    async def act(self, action: Action) -> Go:
        if action.id == "mute":
            return await toggle_mute(self._user)
        await granted(self._room.say(action.text))
        return None


async def toggle_mute(user: User) -> Notice:
    await user.change_settings(muted=not user.settings.muted)
    return Notice((user.say("chat.muted" if user.settings.muted else "chat.unmuted"),), "dim")


async def granted(reply: Reply) -> None:
    """Raises the refusal. The request is carried out even if this is cancelled."""
    if refusal := await asyncio.shield(reply):
        raise ProblemError.of(refusal)


def handed_on(room: RoomLink) -> Go:
    """Where a page goes whose stage of the room has passed."""
    stage = room.view.stage
    return Back(stage.reason) if isinstance(stage, ClosedView) else Replace("/table", room)


def address_of_room(user: User, room: RoomLink) -> str:
    return address_of("table", room.view.code if user.online else "")


def people_of(view: View) -> frozenset[int]:
    return frozenset(seat for seat, player in enumerate(view.players) if player.human)


def on_leaving(room: RoomLink) -> Problem | None:
    """What somebody who leaves a game should know."""
    if not (update := room.view.update):
        return None
    view, seats = update.view, room.view.role.seats
    if view.unsaved:
        return Problem("game.left_unsaved", {"cause": view.unsaved})
    if (
        isinstance(room.view.stage, PlayingView)
        and not room.view.options.days
        and seats - view.forfeits
        and people_of(view) - seats
    ):
        return Problem("table.left_rated" if room.view.rated else "table.left")
    return None


def leave_room(user: User, room: RoomLink) -> None:
    room.leave()
    if user.room is room:
        user.room = None
