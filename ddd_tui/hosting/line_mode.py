"""`ssh HOST plain`: one game in lines of text, alone or at a table with others."""

from ddd_tui.bus.problems import Problem
from ddd_tui.bus.room_client import RoomClient
from ddd_tui.bus.room_view import ClosedView, FinishedView
from ddd_tui.hosting.remote_player import RemotePlayer
from ddd_tui.hosting.terminal import TerminalSession
from ddd_tui.plain.lines import wrapped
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
        case FinishedView(update, result) if result:
            command = address.command("record", result.record_id)
            await lines.write(say("podium.record", command=command))
            if result.points:
                before, after = result.points
                await lines.write(say("podium.rating", points=after, change=f"{after - before:+}"))
            if update.view.match.goes_on and room.view.role.seats and not player.lobby.me.guest:
                await lines.write(say("line.match_goes_on"))
    return None


async def _own_game(player: RemotePlayer) -> RoomClient:
    if saved := (await player.lobby.unfinished()).latest:
        return await player.lobby.resume(saved)
    return await player.lobby.open(simple_config(player.say, level=player.welcome.settings.level))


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
