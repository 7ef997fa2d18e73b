"""The host's orders."""

from sqlite3 import Connection
from time import monotonic

from ddd_tui.bus import admin_requests as orders
from ddd_tui.bus.lobby_view import GUEST_MARK
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.engine.notation import quoted
from ddd_tui.lobby.bans import covers, is_key, read_target
from ddd_tui.lobby.handlers.registry import handler
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.lobby.names import likeness
from ddd_tui.lobby.sessions import LobbySession
from ddd_tui.runtime.addresses import network_of
from ddd_tui.runtime.log import log
from ddd_tui.storage.server import members
from ddd_tui.storage.server.members import Member


@handler
async def get_status(lobby: Lobby, order: orders.GetStatus) -> orders.ServerStatus:
    statuses = lobby.statuses()
    sessions = (
        orders.SessionSummary(
            session.member.name,
            statuses[session.member.id],
            round(monotonic() - session.since),
            session.identity.address,
            session.identity.device,
        )
        for session in lobby.sessions
    )
    return orders.ServerStatus(
        tuple(sessions), len(lobby.rooms.under_way()), lobby.context.draining
    )


@handler
async def kick(lobby: Lobby, order: orders.Kick) -> int:
    if target := read_target(order.target):
        kicked = _covered_by(lobby, target)
    else:
        member = await lobby.database.read(_named, order.target)
        kicked = lobby.sessions.of(member.id) if member else []
    if not kicked:
        raise ProblemError("admin.nobody", target=quoted(order.target))
    for session in kicked:
        session.end(Problem("admission.kicked"))
    log("admin", order="kick", target=order.target)
    return len(kicked)


@handler
async def ban(lobby: Lobby, order: orders.Ban) -> orders.BanResult:
    target, name = await _bannable(lobby, order.target)
    await lobby.bans.add(target, name)
    closed = _covered_by(lobby, target)
    for session in closed:
        session.end(Problem("admission.banned"))
    log("admin", order="ban", target=order.target)
    return orders.BanResult(target, not is_key(target), len(closed))


@handler
async def unban(lobby: Lobby, order: orders.Unban) -> str:
    try:
        target, _ = await _bannable(lobby, order.target)
    except ProblemError:  # such as a guest's name, which went with them
        target = quoted(order.target)
    if target not in lobby.bans.targets:
        raise ProblemError("admin.not_banned", target=target)
    await lobby.bans.remove(target)
    log("admin", order="unban", target=order.target)
    return target


@handler
async def list_bans(lobby: Lobby, order: orders.ListBans) -> tuple[str, ...]:
    return tuple(lobby.bans.targets)


@handler
async def set_draining(lobby: Lobby, order: orders.SetDraining) -> None:
    lobby.context.draining = order.draining
    log("admin", order="drain" if order.draining else "open", target="none")


async def _bannable(lobby: Lobby, text: str) -> tuple[str, str | None]:
    """The target, and whose it is. A name stands for its key, or a connected guest's address."""
    if target := read_target(text):
        return target, None
    if member := await lobby.database.read(_named, text):
        for key in filter(is_key, await lobby.database.read(members.devices, member.id)):
            return key, member.name
        for session in lobby.sessions.of(member.id):
            return network_of(session.identity.address), member.name
    raise ProblemError("admin.nobody", target=quoted(text))


def _named(sql: Connection, name: str) -> Member | None:
    """A guest may be named without their mark."""
    exact = members.with_likeness(sql, likeness(name))
    return exact or members.with_likeness(sql, likeness(GUEST_MARK + name))


def _covered_by(lobby: Lobby, target: str) -> list[LobbySession]:
    return [session for session in lobby.sessions if covers(target, session.identity)]
