"""How a device comes to a member by a one-time code, and how it is removed or banned."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from ddd_tui.bus.admin_requests import BanEntry
from ddd_tui.bus.identity import Identity
from ddd_tui.bus.member_requests import MOST_DEVICES, LinkOffer
from ddd_tui.bus.problems import ProblemError
from ddd_tui.storage.server import (
    bans,
    blocks,
    devices,
    games,
    link_codes,
    member_settings,
    members,
    names,
    nights,
    offers,
    progress,
    retired_names,
    slow_games,
)
from ddd_tui.storage.server.enrolment import label_of, sign_up, taken_names
from ddd_tui.storage.server.erasure import erase
from ddd_tui.storage.server.link_codes import LinkCode
from ddd_tui.storage.server.members import Member


class LinkPlan(NamedTuple):
    code: LinkCode
    target: Member | None
    """Whom the device is to belong to. `None` for somebody new."""
    leaves: Member | None
    """Whom it belongs to now, if that is somebody else."""
    offer: LinkOffer


def plan(sql: Connection, device: str, hashed: str) -> LinkPlan:
    """Raises `ProblemError` for a code that is wrong, used or too old."""
    if not (code := link_codes.find(sql, hashed)):
        raise ProblemError("link.no_such_code")
    own = members.with_device(sql, device)
    target = members.find(sql, code.member) if code.member else own
    if not (target and own and own.id != target.id):
        return LinkPlan(code, target, None, LinkOffer(code.name or (target and target.name)))
    played = len(games.history(sql, own.id)) or own.rating.games
    only_device = len(devices.of(sql, own.id)) == 1
    offer = LinkOffer(target.name, own.name if played else None, played, only_device)
    return LinkPlan(code, target, own, offer)


def link(
    sql: Connection,
    identity: Identity,
    hashed: str,
    agreed: bool,
) -> Member:
    """Use the code up. Somebody new is called what the host chose, or else by their login."""
    device = identity.device
    assert device
    code, target, leaves, offer = plan(sql, device, hashed)
    if offer.own_name and not agreed:
        raise ProblemError("link.has_games", name=offer.own_name)
    if code.name:
        retired_names.release(sql, names.likeness(code.name))
    if not target:
        target = sign_up(sql, device, identity, code.name or identity.login)
    elif code.name and not games.history(sql, target.id):  # it has looked in before
        name = names.suggested(code.name, taken_names(sql, target.id), guest=False)
        members.rename(sql, target.id, name, names.likeness(name))
        target = target._replace(name=name)
    if len({device, *(each.id for each in devices.of(sql, target.id))}) > MOST_DEVICES:
        raise ProblemError("link.too_many", count=MOST_DEVICES)
    devices.attach(sql, device, target.id, label_of(identity), code.sponsor)
    link_codes.use_up(sql, hashed)
    if leaves and offer.merges:
        _merge(sql, leaves, target)
    return target


def _merge(sql: Connection, giver: Member, taker: Member) -> None:
    """Games and progress move. Ratings cannot be added up, so the giver's is only a fallback."""
    slow_games.hand_over(sql, giver.id, taker.id)
    offers.hand_over(sql, giver.id, taker.id)
    blocks.hand_over(sql, giver.id, taker.id)
    games.hand_over(sql, giver.id, taker.id)
    nights.hand_over(sql, giver.id, taker.id)
    progress.add(sql, taker.id, progress.load(sql, giver.id))
    if not taker.rating.games:
        members.set_rating(sql, taker.id, giver.rating)
    member_settings.hand_over(sql, giver.id, taker.id)
    members.note_merged(sql, taker.id, {giver.name, *members.merged_names(sql, giver.id)})
    erase(sql, giver.id, shown_as=giver.name)


def remove_device(sql: Connection, member: int, device: str) -> None:
    own = [each.id for each in devices.of(sql, member)]
    if len(own) < 2:
        raise ProblemError("device.last")
    if device not in own:
        raise ProblemError("device.gone")
    devices.remove(sql, device)
    link_codes.withdraw(sql, member, invitations=False)  # it may have asked for one


def replace_code(sql: Connection, code: LinkCode) -> None:
    """A member's new code ends their last."""
    assert code.member
    link_codes.withdraw(sql, code.member, invitations=False)
    link_codes.add(sql, code)


def ban(sql: Connection, entries: Sequence[BanEntry]) -> None:
    """Their codes go too, or somebody banned could bring in another device."""
    bans.add(sql, entries)
    for entry in entries:
        if owner := members.with_device(sql, entry.target):
            link_codes.withdraw(sql, owner.id, invitations=True)
