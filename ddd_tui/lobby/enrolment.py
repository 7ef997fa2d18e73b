"""How somebody becomes a member, and gets or changes their name."""

from collections.abc import Container
from sqlite3 import Connection

from ddd_tui.bus.identity import Identity
from ddd_tui.bus.problems import ProblemError
from ddd_tui.config.game import LONGEST_NAME
from ddd_tui.engine.notation import printable
from ddd_tui.lobby import names
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.lobby.sessions import LobbySession
from ddd_tui.runtime.log import log
from ddd_tui.storage.server import devices, members, retired_names
from ddd_tui.storage.server.members import Member


def label_of(identity: Identity) -> str:
    return identity.label or printable(identity.login[:LONGEST_NAME])


def unstored_names(lobby: Lobby, but: Member | None = None) -> frozenset[str]:
    """The likenesses of the names that connected browsers have, though the database does not."""
    others = (each for each in lobby.sessions.unstored() if not (but and each.id == but.id))
    return frozenset(names.likeness(member.name) for member in others)


def taken_names(sql: Connection, held: Container[str], own: int | None = None) -> names.IsTaken:
    """Those of other members, those given up lately, and those `held` outside the database."""

    def is_taken(likeness: str) -> bool:
        if owner := members.with_likeness(sql, likeness):
            return owner.id != own
        return likeness in held or retired_names.keeps_from(sql, likeness, own)

    return is_taken


def sign_up(
    sql: Connection, device: str, identity: Identity, wanted: str, held: Container[str]
) -> Member:
    """Store a new member with this one device, under the free name that is nearest to `wanted`."""
    if member := members.with_device(sql, device):  # two first connections at once
        return member
    guest = identity.device is None
    name = names.suggested(wanted, taken_names(sql, held), guest=guest)
    member = members.add(sql, name, names.likeness(name), guest=guest)
    devices.attach(sql, device, member.id, label_of(identity), sponsor=None)
    return member


async def newcomer(lobby: Lobby, device: str) -> Member:
    """The unstored member of a browser, under the name that it had if that is still free."""

    def free_name(sql: Connection, held: Container[str]) -> str:
        return names.suggested(member.name, taken_names(sql, held), guest=False)

    member = lobby.newcomers.member(device)
    while True:
        name = await lobby.database.read(free_name, unstored_names(lobby, but=member))
        if names.likeness(name) not in unstored_names(lobby, but=member):  # nor taken meanwhile
            lobby.newcomers.keep(device, member := member._replace(name=name))
            return member


async def store_member(lobby: Lobby, session: LobbySession) -> None:
    """Call it before the session takes a seat, or does anything else that must be remembered."""
    before, identity, device = session.member, session.identity, session.identity.device
    if before.stored or not device:
        return
    held, settings = unstored_names(lobby, but=before), lobby.newcomers.settings(device)

    def store(sql: Connection) -> Member:
        member = sign_up(sql, device, identity, before.name, held)
        if settings:
            members.set_settings(sql, member.id, settings)
        return member

    member = await lobby.database.write(store)
    lobby.newcomers.forget(device)
    for each in lobby.sessions.of(before.id):
        lobby.leave_room(each)  # which it watches under the old id
        lobby.sessions.reassign(each, member)
    lobby.rooms.note_new_id(before.id, member.id)
    lobby.challenges.note_stored(before, session)


async def rename(lobby: Lobby, member: Member, wanted: str, *, by_host: bool = False) -> str:
    """Gives the name as it is kept. Raises `ProblemError` if it is unfit or taken."""
    run = lobby.database.write if member.stored else lobby.database.read
    name = await run(_rename, member, wanted, unstored_names(lobby, but=member), by_host)
    if not member.stored and names.likeness(name) in unstored_names(lobby, but=member):
        raise ProblemError("name.taken", name=name)
    for session in lobby.sessions.of(member.id)[:1]:
        renamed = session.member._replace(name=name)
        lobby.sessions.update(renamed)
        if not renamed.stored and session.identity.device:
            lobby.newcomers.keep(session.identity.device, renamed)
        for room in lobby.rooms.seating(member.id):
            room.renamed(renamed)
    lobby.context.feed.note_change()
    lobby.night.note_change()
    if name != member.name:
        log("renamed", name=member.name, to=name)
    return name


def retire_name(sql: Connection, member: Member) -> None:
    """Keep others from passing as this member, who is giving the name up."""
    if not (member.guest or names.is_stand_in(member.name)):
        retired_names.retire(sql, names.likeness(member.name), member.id)


def _rename(
    sql: Connection, member: Member, wanted: str, held: Container[str], by_host: bool
) -> str:
    if by_host and member.stored:
        retired_names.release(sql, names.likeness(wanted))
    name = names.chosen(wanted, taken_names(sql, held, member.id), guest=member.guest)
    if old := members.find(sql, member.id):
        retire_name(sql, old)
        if by_host:  # the host had a reason, so the member cannot just change it back
            retired_names.disown(sql, names.likeness(old.name))
        retired_names.release(sql, names.likeness(name))
        members.rename(sql, member.id, name, names.likeness(name))
    return name
