"""`ssh HOST link [CODE]`: give another device a code, or bring one that was given."""

from ddd_tui.bus.member_requests import LinkDevice, PreviewLink
from ddd_tui.bus.problems import Problem
from ddd_tui.hosting.context import ServerContext
from ddd_tui.hosting.showing import fitted
from ddd_tui.hosting.terminal import TerminalSession
from ddd_tui.pages.club.devices import link_invitation
from ddd_tui.pages.user import User
from ddd_tui.plain.blocks import ways_to_use
from ddd_tui.text import Translator
from ddd_tui.text.devices import link_question

_AGREEING = "yes"


async def print_link_code(user: User, terminal: TerminalSession) -> None:
    """The code stands alone on the first line, for a script."""
    invitation = link_invitation(user, await user.lobby.new_link_code())
    terminal.write_line(invitation.code)
    terminal.write_line(fitted(invitation.about, terminal))
    for line in ways_to_use(user.say, invitation):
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
