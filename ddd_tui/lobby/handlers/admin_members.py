"""The host's orders about members: listing, inviting, renaming, unrating and deleting them."""

import time
from sqlite3 import Connection

from ddd_tui.bus import admin_requests as orders
from ddd_tui.bus.identity import HOST
from ddd_tui.bus.member_requests import INVITATION_DAYS
from ddd_tui.bus.problems import ProblemError
from ddd_tui.engine.notation import quoted
from ddd_tui.lobby import codes, enrolment, erasure, names
from ddd_tui.lobby.handlers.registry import handler
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.lobby.lookup import member_named
from ddd_tui.runtime.log import log
from ddd_tui.storage.server import link_codes, members
from ddd_tui.storage.server.link_codes import LinkCode
from ddd_tui.storage.server.members import Member, Rating


@handler
async def list_members(lobby: Lobby, order: orders.ListMembers) -> tuple[orders.MemberSummary, ...]:
    return await lobby.database.read(members.summaries)


@handler
async def invite(lobby: Lobby, order: orders.Invite) -> orders.Invitation:
    invitation = await lobby.database.write(_invite, order.name)
    log("admin", order="invite", target=invitation.name or "none")
    return invitation._replace(address=lobby.address)


@handler
async def announce_address(lobby: Lobby, order: orders.AnnounceAddress) -> None:
    lobby.address = order.address


@handler
async def rename_member(lobby: Lobby, order: orders.RenameMember) -> str:
    member = await _member(lobby, order.target)
    return await enrolment.rename(lobby, member, order.name, by_host=True)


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
    if member := owner or await member_named(lobby, target):
        return member
    raise ProblemError("admin.no_member", target=quoted(target))


def _invite(sql: Connection, name: str | None) -> orders.Invitation:
    owner = members.with_likeness(sql, names.likeness(name)) if name else None
    if owner and owner.guest:
        raise ProblemError("admin.invite_guest", name=owner.name)
    if owner and name and owner.name.casefold() != name.strip().casefold():
        # The code would hand over that member's games and rating.
        raise ProblemError("admin.invite_alike", wanted=quoted(name), name=owner.name)
    new_name = None
    if name is not None and not owner:
        new_name = names.chosen(name, lambda likeness: False, guest=False)
    code, expires = codes.secret_code(), time.time() + INVITATION_DAYS * 86_400
    member = owner.id if owner else None
    link_codes.add(sql, LinkCode(codes.hashed(code), member, new_name, HOST, expires))
    return orders.Invitation(code, owner.name if owner else new_name, bool(owner), None)
