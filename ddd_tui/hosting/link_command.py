"""`ssh HOST link [CODE]`: give another device a code, or bring one that was given."""

from ddd_tui.bus.member_requests import LINK_MINUTES, LinkDevice, PreviewLink
from ddd_tui.bus.problems import Problem
from ddd_tui.hosting.context import ServerContext
from ddd_tui.hosting.line_mode import fitted
from ddd_tui.hosting.remote_player import RemotePlayer
from ddd_tui.hosting.terminal import TerminalSession
from ddd_tui.text import Translator
from ddd_tui.text.devices import link_question, ways_to_link

_AGREEING = "yes"


async def print_link_code(player: RemotePlayer) -> None:
    """The code stands alone on the first line, for a script."""
    say, terminal, code = player.say, player.terminal, await player.lobby.new_link_code()
    terminal.write_line(code)
    about = say("link.code_about", name=player.lobby.me.name, count=LINK_MINUTES)
    terminal.write_line(fitted(about, terminal))
    for line in ways_to_link(say, player.server.address, code):
        terminal.write_line(line)


async def use_link_code(
    server: ServerContext, terminal: TerminalSession, say: Translator, words: list[str]
) -> Problem | None:
    """A key that has games of its own is told what would become of them, and how to agree."""
    agreed = len(words) > 1 and words[-1].lower() == _AGREEING
    code, identity = "".join(words[:-1] if agreed else words), terminal.identity
    offer = await server.lobby.request(PreviewLink(identity, code))
    if offer.own_name and not agreed:
        terminal.write_line(fitted(link_question(say, offer), terminal), error=True)
        return Problem(
            "link.how_to_agree", {"command": server.address.command("link", code, _AGREEING)}
        )
    name = await server.lobby.request(LinkDevice(identity, code, agreed))
    terminal.write_line(say("link.done", name=name))
    terminal.write_line(say("serve.join", command=server.address.command()))
    return None
