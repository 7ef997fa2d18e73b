"""The host's orders about connections: who is here, kicks, bans and draining."""

from collections import Counter
from collections.abc import Sequence
from time import monotonic

from ddd_tui import __version__
from ddd_tui.bus import admin_requests as orders
from ddd_tui.bus.admin_requests import BanEntry, BanKind
from ddd_tui.bus.identity import Identity
from ddd_tui.bus.lobby_view import GUEST_MARK
from ddd_tui.bus.problems import BANNED, Problem, ProblemError, ProblemKind
from ddd_tui.engine.notation import printable, quoted
from ddd_tui.lobby import room_views
from ddd_tui.lobby.bans import covers, read_target
from ddd_tui.lobby.handlers.registry import handler
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.runtime.addresses import network_of
from ddd_tui.runtime.log import log
from ddd_tui.storage.server import devices, members
from ddd_tui.storage.server.names import likeness


@handler
async def get_status(lobby: Lobby, order: orders.GetStatus) -> orders.ServerStatus:
    sessions = (
        orders.SessionSummary(
            session.member.name,
            lobby.status_of(session.member.id),
            round(monotonic() - session.since),
            session.identity.address,
            session.identity.device,
        )
        for session in lobby.sessions
    )
    games, uptime = len(lobby.rooms.under_way()), round(monotonic() - lobby.since)
    in_use = (room.state for room in lobby.rooms if not room.state.only_shows_result)
    tables = tuple(map(room_views.described, in_use))
    draining, cut_off = lobby.context.draining, lobby.context.clock.is_stopped
    return orders.ServerStatus(
        tuple(sessions),
        games,
        draining,
        __version__,
        uptime,
        tables,
        lobby.address,
        lobby.fronts,
        cut_off,
    )


@handler
async def kick(lobby: Lobby, order: orders.Kick) -> int:
    why = Problem("admission.kicked", kind=ProblemKind.SHUT_OUT)
    member = await lobby.database.read(members.named, order.target)
    if member and member.guest and not read_target(order.target):  # and no other guest there
        sessions = lobby.sessions.of(member.id)
        for session in sessions:
            session.end(why)
        closed = len(sessions)
    else:
        closed = await _close(lobby, await _meant_by(lobby, order.target), why)
    if not closed:
        raise ProblemError("admin.nobody", target=quoted(order.target))
    log("admin", order="kick", target=order.target)
    return closed


@handler
async def ban(lobby: Lobby, order: orders.Ban) -> orders.BanResult:
    if not (entries := await _meant_by(lobby, order.target)):
        raise ProblemError("admin.nobody", target=quoted(order.target))
    await lobby.bans.add(entries)
    closed = await _close(lobby, entries, BANNED)
    log("admin", order="ban", target=order.target)
    return orders.BanResult(entries[0].kind, _targets(entries), closed)


@handler
async def unban(lobby: Lobby, order: orders.Unban) -> tuple[str, ...]:
    text = order.target
    meant = _targets(await _meant_by(lobby, text))
    # Version 1.0 stored some networks in another spelling.
    on_target = [b for b in lobby.bans.entries if (read_target(b.target) or b).target in meant]
    if read_target(text):
        lifted = on_target
    else:  # a guest's name went with them, so it is looked for among the bans
        own = [each for each in on_target if each.kind is BanKind.KEY]
        lifted = own or _bans_named(lobby, text) or _bans_named(lobby, GUEST_MARK + text)
    if not lifted:
        raise ProblemError("admin.not_banned", target=meant[0] if meant else quoted(text))
    await lobby.bans.remove(lifted)
    log("admin", order="unban", target=text)
    return _targets(lifted)


@handler
async def list_bans(lobby: Lobby, order: orders.ListBans) -> tuple[BanEntry, ...]:
    return tuple(lobby.bans.entries)


@handler
async def set_draining(lobby: Lobby, order: orders.SetDraining) -> None:
    if order.draining != lobby.context.draining:
        _announce(lobby, Problem("lobby.draining" if order.draining else "lobby.open_again"))
    lobby.context.draining = order.draining
    log("admin", order="drain" if order.draining else "open", target="none")


@handler
async def announce(lobby: Lobby, order: orders.Announce) -> int:
    if not (text := printable(order.text)):
        raise ProblemError("admin.nothing_said")
    if len(text) > orders.LONGEST_ANNOUNCEMENT:
        raise ProblemError("admin.too_long", count=orders.LONGEST_ANNOUNCEMENT)
    _announce(lobby, Problem("club.host_says", {"text": text}))
    log("admin", order="say", target="none")
    return len({session.member.id for session in lobby.sessions})


def _announce(lobby: Lobby, words: Problem) -> None:
    lobby.sessions.announce(words)
    lobby.night.followers.projectors.note_change()


async def _meant_by(lobby: Lobby, text: str) -> list[BanEntry]:
    """A member's name stands for their devices, and a connected guest's for the guests there."""
    if entry := read_target(text):
        owner = await lobby.database.read(members.with_device, entry.target)
        return [entry._replace(name=owner.name if owner else None)]
    if not (member := await lobby.database.read(members.named, text)):
        return []
    if member.guest:
        networks = (network_of(each.identity.address) for each in lobby.sessions.of(member.id))
        return [BanEntry(BanKind.GUESTS, network, member.name) for network in networks]
    connected = (each.identity.device for each in lobby.sessions.of(member.id))
    stored = (each.id for each in await lobby.database.read(devices.of, member.id))
    owned = dict.fromkeys(filter(None, (*stored, *connected)))
    return [BanEntry(BanKind.KEY, device, member.name) for device in owned]


def _bans_named(lobby: Lobby, name: str) -> list[BanEntry]:
    return [ban for ban in lobby.bans.entries if ban.name and likeness(ban.name) == likeness(name)]


def _targets(entries: Sequence[BanEntry]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.target for each in entries))


async def _close(lobby: Lobby, entries: Sequence[BanEntry], why: Problem) -> int:
    """Close the connections that these cover, and count them. Most are a login and a session."""
    everybody = [*lobby.logins.identities(), *(session.identity for session in lobby.sessions)]
    new = await lobby.bans.newcomers_among(everybody)

    def is_covered(identity: Identity) -> bool:
        return covers(entries, identity, new=identity in new)

    sessions = [session for session in lobby.sessions if is_covered(session.identity)]
    for session in sessions:
        session.end(why)
    logins = lobby.logins.end(is_covered, why)
    return (Counter(logins) | Counter(session.identity for session in sessions)).total()
