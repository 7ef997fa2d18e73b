"""`ssh HOST plain`, `menu` and `puzzles`: the game in lines of text."""

from collections.abc import Callable, Coroutine
from functools import partial

from ddd_tui.bus.problems import Problem
from ddd_tui.bus.room_view import ClosedView, FinishedView
from ddd_tui.client.room import RoomClient
from ddd_tui.hosting.remote_player import RemotePlayer
from ddd_tui.hosting.terminal import TerminalSession
from ddd_tui.plain.lines import wrapped
from ddd_tui.plain.menu.games import accept_challenge
from ddd_tui.plain.menu.main import use_menu
from ddd_tui.plain.menu.training import trainee
from ddd_tui.plain.news import with_news
from ddd_tui.plain.night import NightEnd, play_night
from ddd_tui.plain.online import OnlineLines
from ddd_tui.plain.room import play_in_room
from ddd_tui.plain.training.parts import train
from ddd_tui.text.lineup import simple_config
from ddd_tui.ui.look.terminal import Terminal
from ddd_tui.ui.services import NightOpening, Training


async def play_in_line_mode(player: RemotePlayer) -> Problem | None:
    """One game: in the player's room if they have one, else their unfinished one, else a new one.

    It ends with that game, or with the club night, unless they ask for the menu.
    """
    return await _in_lines(player, _play)


async def _play(player: RemotePlayer, online: OnlineLines) -> Problem | None:
    room = player.opening if isinstance(player.opening, RoomClient) else None
    if player.opening is NightOpening.NIGHT or (room and room.view.plays_for_night):
        if await play_night(online, room) is NightEnd.MENU:
            await use_menu(online)
        return None
    room = room or await _own_game(online)
    await online.tell(online.say("line.menu_offer"))
    if await play_in_room(room, online):
        room.leave()
        await use_menu(online)
        return None
    match room.view.stage:
        case ClosedView(reason):
            return reason
        case FinishedView(update, result) if result and update.view.match.goes_on:
            if room.view.role.seats and not player.lobby.me.guest:
                await online.tell(online.say("line.match_goes_on"))
    return None


async def use_menu_in_lines(player: RemotePlayer) -> Problem | None:
    return await _in_lines(player, lambda _, online: use_menu(online))


async def train_in_lines(player: RemotePlayer) -> Problem | None:
    return await _in_lines(player, _train)


async def _train(player: RemotePlayer, online: OnlineLines) -> None:
    assert isinstance(player.opening, Training)
    if await train(trainee(online), *player.opening):
        await use_menu(online)


async def _in_lines(
    player: RemotePlayer,
    activity: Callable[[RemotePlayer, OnlineLines], Coroutine[None, None, Problem | None]],
) -> Problem | None:
    """An accepted challenge ends the activity, and its game leads to the menu."""
    online = await _begin(player)
    try:
        accept = partial(use_menu, online, accept_challenge)
        return await with_news(online, partial(activity, player, online), accept)
    finally:
        player.say = online.say


async def _begin(player: RemotePlayer) -> OnlineLines:
    lines, address = _RemoteLines(player.terminal), player.server.address
    unicode = Terminal.of(player.terminal.environ).uses_unicode(player.settings.characters)
    services = player.lobby, address, player.coach, player.server.study
    online = OnlineLines(lines, *services, player.settings, player.say, unicode, player.exemption)
    player.say = online.say
    await online.tell(*map(online.say.problem, player.warnings))
    return online


async def _own_game(online: OnlineLines) -> RoomClient:
    if saved := (await online.lobby.unfinished()).latest:
        return await online.lobby.resume(saved)
    return await online.lobby.open(simple_config(online.say, level=online.settings.level))


def fitted(text: str, terminal: TerminalSession) -> str:
    """Wrapped between words for a terminal, and as it is for a pipe."""
    return wrapped(text, terminal.size[0]) if terminal.has_terminal else text


class _RemoteLines:
    """The line mode's `Lines`."""

    def __init__(self, terminal: TerminalSession) -> None:
        self._terminal = terminal

    @property
    def interactive(self) -> bool:
        return self._terminal.has_terminal

    @property
    def early(self) -> bool:
        return self.interactive and self._terminal.line_before_mark

    def mark(self) -> None:
        self._terminal.mark_input()

    async def write(self, line: str) -> None:
        self._terminal.write_line(fitted(line, self._terminal))

    async def read(self) -> str | None:
        return await self._terminal.read_line()
