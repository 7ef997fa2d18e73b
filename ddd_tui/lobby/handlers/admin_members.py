"""The host's orders about members: listing, inviting, renaming, unrating and deleting them."""

from ddd_tui.bus import admin_requests as orders
from ddd_tui.bus.problems import ProblemError
from ddd_tui.engine.notation import quoted
from ddd_tui.lobby import codes, erasure
from ddd_tui.lobby.handlers.registry import handler
from ddd_tui.lobby.handlers.sessions import rename_member
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.runtime.log import log
from ddd_tui.storage.server import enrolment, members
from ddd_tui.storage.server.members import Member, Rating


@handler
async def list_members(lobby: Lobby, order: orders.ListMembers) -> tuple[orders.MemberSummary, ...]:
    return await lobby.database.read(members.summaries)


@handler
async def invite(lobby: Lobby, order: orders.Invite) -> orders.Invitation:
    code = codes.secret_code()
    invitation = await lobby.database.write(enrolment.invite, order.name, code, codes.hashed(code))
    log("admin", order="invite", target=invitation.name or "none")
    return invitation._replace(address=lobby.address)


@handler
async def announce_address(lobby: Lobby, order: orders.AnnounceAddress) -> None:
    lobby.address = order.address


@handler
async def rename(lobby: Lobby, order: orders.RenameMember) -> str:
    member = await _member(lobby, order.target)
    return await rename_member(lobby, member, order.name, by_host=True)


@handler
async def unrate(lobby: Lobby, order: orders.Unrate) -> str:
    member = await _member(lobby, order.target)
    await lobby.database.write_one(members.set_rating, member.id, Rating())
    for session in lobby.sessions.of(member.id)[:1]:
        lobby.sessions.update(session.member._replace(rating=Rating()))
    lobby.context.feed.note_change()
    log("admin", order="unrate", target=member.name)
    return member.name


@handler
async def forget_member(lobby: Lobby, order: orders.ForgetMember) -> str:
    try:
        member = await _member(lobby, order.target)
    except ProblemError:
        if invited := await erasure.forget_invited(lobby, order.target):
            return invited
        raise
    await erasure.forget(lobby, member)
    return member.name


async def _member(lobby: Lobby, target: str) -> Member:
    """By a name or a device."""
    owner = await lobby.database.read(members.with_device, target)
    if member := owner or await lobby.database.read(members.named, target):
        return member
    raise ProblemError("admin.no_member", target=quoted(target))
