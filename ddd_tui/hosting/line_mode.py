"""`ssh HOST plain`: one game in lines of text, alone or at a table with others."""

from ddd_tui.bus.problems import Problem
from ddd_tui.bus.room_client import RoomClient
from ddd_tui.bus.room_view import ClosedView, FinishedView
from ddd_tui.hosting.remote_player import RemotePlayer
from ddd_tui.hosting.terminal import TerminalSession
from ddd_tui.plain.room import play_in_room
from ddd_tui.text import LANGUAGES, Translator
from ddd_tui.text.lineup import simple_config


async def play_in_line_mode(player: RemotePlayer) -> Problem | None:
    """In the player's room if they have one, else at their unfinished game, else at a new one."""
    settings, address = player.welcome.settings, player.server.address
    if settings.language in LANGUAGES:
        player.say = Translator(settings.language)
    say, lines = player.say, _RemoteLines(player.terminal)
    for warning in player.welcome.warnings:
        await lines.write(say.problem(warning))
    room = player.room or await _own_game(player)
    if code := player.lobby.me.return_code:
        await lines.write(say("table.return", command=address.command("plain", code)))
    await play_in_room(room, say, lines, player.coach, muted=settings.muted)
    match room.view.stage:
        case ClosedView(reason):
            return reason
        case FinishedView(result=result) if result:
            command = address.command("record", result.record_id)
            await lines.write(say("podium.record", command=command))
    return None


async def _own_game(player: RemotePlayer) -> RoomClient:
    if saved := (await player.lobby.unfinished()).latest:
        return await player.lobby.resume(saved)
    return await player.lobby.open(simple_config(player.say, level=player.welcome.settings.level))


class _RemoteLines:
    """The line mode's `Lines`."""

    def __init__(self, terminal: TerminalSession) -> None:
        self._terminal = terminal

    async def write(self, line: str) -> None:
        self._terminal.write_line(line)

    async def read(self) -> str | None:
        return await self._terminal.read_line()
