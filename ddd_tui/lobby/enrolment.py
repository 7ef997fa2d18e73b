"""How somebody becomes a member, and gets or changes their name."""

from sqlite3 import Connection

from ddd_tui.bus.identity import Identity
from ddd_tui.config.game import LONGEST_NAME
from ddd_tui.engine.notation import printable
from ddd_tui.lobby import names
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.runtime.log import log
from ddd_tui.storage.server import devices, members, retired_names
from ddd_tui.storage.server.members import Member
from ddd_tui.text.lineup import is_stand_in


def label_of(identity: Identity) -> str:
    return identity.label or printable(identity.login[:LONGEST_NAME])


def taken_names(sql: Connection, own: int | None = None) -> names.IsTaken:
    """Those of other members, and those given up lately."""

    def is_taken(likeness: str) -> bool:
        if owner := members.with_likeness(sql, likeness):
            return owner.id != own
        return retired_names.keeps_from(sql, likeness, own)

    return is_taken


def sign_up(sql: Connection, device: str, identity: Identity, wanted: str) -> Member:
    """Store a new member with this one device, under the free name that is nearest to `wanted`."""
    if member := members.with_device(sql, device):  # two first connections at once
        return member
    guest = identity.device is None
    name = names.suggested(wanted, taken_names(sql), guest=guest)
    member = members.add(sql, name, names.likeness(name), guest=guest)
    devices.attach(sql, device, member.id, label_of(identity), sponsor=None)
    return member


async def rename(lobby: Lobby, member: Member, wanted: str, *, by_host: bool = False) -> str:
    """Gives the name as it is kept. Raises `ProblemError` if it is unfit or taken."""
    name = await lobby.database.write(_rename, member, wanted, by_host)
    for session in lobby.sessions.of(member.id)[:1]:
        renamed = session.member._replace(name=name)
        lobby.sessions.update(renamed)
        for room in lobby.rooms.seating(member.id):
            room.renamed(renamed)
    lobby.context.feed.note_change()
    lobby.night.note_change()
    if name != member.name:
        log("renamed", name=member.name, to=name)
    return name


def retire_name(sql: Connection, member: Member) -> None:
    """Keep others from passing as this member, who is giving the name up."""
    if not (member.guest or is_stand_in(member.name)):
        retired_names.retire(sql, names.likeness(member.name), member.id)


def _rename(sql: Connection, member: Member, wanted: str, by_host: bool) -> str:
    if by_host:
        retired_names.release(sql, names.likeness(wanted))
    name = names.chosen(wanted, taken_names(sql, member.id), guest=member.guest)
    if old := members.find(sql, member.id):
        retire_name(sql, old)
        if by_host:  # the host had a reason, so the member cannot just change it back
            retired_names.disown(sql, names.likeness(old.name))
        retired_names.release(sql, names.likeness(name))
        members.rename(sql, member.id, name, names.likeness(name))
    return name
