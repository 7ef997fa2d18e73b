"""How somebody becomes a member, and gets or changes their name."""

import time
from sqlite3 import Connection

from ddd_tui.bus.admin_requests import Invitation
from ddd_tui.bus.identity import HOST, Identity
from ddd_tui.bus.member_requests import INVITATION_DAYS, Standing
from ddd_tui.bus.problems import ProblemError
from ddd_tui.config.game import LONGEST_NAME
from ddd_tui.engine.notation import printable, quoted
from ddd_tui.storage.server import devices, games, link_codes, members, names, retired_names
from ddd_tui.storage.server.link_codes import LinkCode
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


def retire_name(sql: Connection, member: Member) -> None:
    """Keep others from passing as this member, who is giving the name up."""
    if not (member.guest or is_stand_in(member.name)):
        retired_names.retire(sql, names.likeness(member.name), member.id)


def rename(sql: Connection, member: Member, wanted: str, by_host: bool) -> str:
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


def namesake(sql: Connection, member: Member, login: str) -> str | None:
    """Who has the login's name, if this member got it with a number and has not played yet."""
    owner = members.with_likeness(sql, names.likeness(login))
    stem = names.likeness(member.name.rstrip("0123456789"))
    if owner and owner.id != member.id and names.likeness(login).startswith(stem):
        return None if games.history(sql, member.id) else owner.name
    return None


def standing(sql: Connection, identity: Identity) -> Standing:
    """A key under the login of a member who expects no device is taken for a spare one of theirs.

    An SSH client offers its keys in turn, so letting that in would keep them from their own.
    """
    device = devices.find(sql, identity.device or "")
    expected = {code.member for code in link_codes.still_open(sql)}
    may_link = bool(expected)
    if may_link and identity.login:
        owner = members.with_likeness(sql, names.likeness(identity.login))
        users = devices.members_labelled(sql, label_of(identity))
        users |= {owner.id} if owner else set()
        may_link = not users or bool(users & expected) or bool(device and {device.member} == users)
    return Standing(device.sponsor if device else None, may_link)


def invite(sql: Connection, name: str | None, code: str, hashed: str) -> Invitation:
    owner = members.with_likeness(sql, names.likeness(name)) if name else None
    if owner and owner.guest:
        raise ProblemError("admin.invite_guest", name=owner.name)
    if owner and name and owner.name.casefold() != name.strip().casefold():
        # The code would hand over that member's games and rating.
        raise ProblemError("admin.invite_alike", wanted=quoted(name), name=owner.name)
    new_name = None
    if name is not None and not owner:
        new_name = names.chosen(name, lambda likeness: False, guest=False)
    expires = time.time() + INVITATION_DAYS * 86_400
    member = owner.id if owner else None
    link_codes.add(sql, LinkCode(hashed, member, new_name, HOST, expires))
    return Invitation(code, owner.name if owner else new_name, bool(owner), None)
