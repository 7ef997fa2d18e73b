"""A member's devices: listing, linking and removing them, and deleting the member's data."""

import time

from ddd_tui.bus import member_requests as requests
from ddd_tui.bus.identity import Identity, is_browser
from ddd_tui.bus.problems import Problem, ProblemError, ProblemKind
from ddd_tui.lobby import codes, erasure
from ddd_tui.lobby.handlers.registry import handler
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.runtime.log import log
from ddd_tui.storage.server import devices, linking
from ddd_tui.storage.server.link_codes import LinkCode


@handler
async def new_link_code(lobby: Lobby, request: requests.NewLinkCode) -> str:
    session = lobby.sessions[request.session]
    if not session.identity.device:
        raise ProblemError("link.needs_key")
    code, expires = codes.secret_code(), time.time() + 60 * requests.LINK_MINUTES
    member, sponsor = session.member.id, session.sponsor or session.identity.device
    stored = LinkCode(codes.hashed(code), member, None, sponsor, expires)
    await lobby.database.write(linking.replace_code, stored)
    return code


@handler
async def preview_link(lobby: Lobby, request: requests.PreviewLink) -> requests.LinkOffer:
    return (await _plan(lobby, request.identity, request.code)).offer


@handler
async def link_device(lobby: Lobby, request: requests.LinkDevice) -> str:
    identity = request.identity
    plan = await _plan(lobby, identity, request.code)
    if plan.leaves and plan.offer.merges and _is_seated(lobby, plan.leaves.id):
        raise ProblemError("link.at_table", name=plan.leaves.name)
    member = await lobby.database.write(linking.link, identity, plan.code.hash, request.agreed)
    if plan.leaves and plan.offer.merges:
        lobby.rooms.note_new_id(plan.leaves.id, member.id)
        await lobby.club.load()  # without the lines that they said under the old name
        await lobby.bans.load()
        await lobby.slow.note_changed([])
        blockers = {each.member.id for each in lobby.sessions if plan.leaves.id in each.blocked}
        await lobby.slow.tell({member.id, *blockers})
    _end_sessions(
        lobby, identity.device, Problem("link.done", {"name": member.name}, ProblemKind.LINKED)
    )
    for session in lobby.sessions.of(member.id):
        session.devices_linked += 1
        session.publish()
    log("device-linked", name=member.name, address=identity.address, key=identity.device)
    return member.name


@handler
async def list_devices(
    lobby: Lobby, request: requests.ListDevices
) -> tuple[requests.DeviceView, ...]:
    current: str | None = request.session
    if not is_browser(request.session):
        current = lobby.sessions[request.session].identity.device
    if not current:
        return ()
    found = await lobby.database.read_in_turn(devices.of, await lobby.member_asking(request))
    return tuple(requests.DeviceView(d.id, d.label, d.seen, d.id == current) for d in found)


@handler
async def remove_device(lobby: Lobby, request: requests.RemoveDevice) -> None:
    member = lobby.sessions[request.session].member
    await lobby.database.write(linking.remove_device, member.id, request.device)
    _end_sessions(lobby, request.device, Problem("device.removed"))
    log("device-removed", name=member.name, key=request.device)


@handler
async def delete_my_data(lobby: Lobby, request: requests.DeleteMyData) -> None:
    await erasure.forget(lobby, lobby.sessions[request.session].member)


async def _plan(lobby: Lobby, identity: Identity, code: str) -> linking.LinkPlan:
    lobby.bans.check(identity)
    if not identity.device:
        raise ProblemError("link.needs_key")
    return await lobby.database.read(linking.plan, identity.device, codes.hashed(code))


def _is_seated(lobby: Lobby, member: int) -> bool:
    """Also at a slow game that has a room just now, which would go on with their old id."""
    return any(member in room.state.players for room in lobby.rooms.known_to(member))


def _end_sessions(lobby: Lobby, device: str | None, why: Problem) -> None:
    for session in lobby.sessions:
        if session.identity.device == device:
            session.end(why)
            lobby.leave_room(session)
