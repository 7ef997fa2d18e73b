"""What each order of `ddd-tui admin` asks of the lobby, and how its reply is worded."""

import json
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from ddd_tui.bus import admin_requests as orders
from ddd_tui.bus.lobby_view import PlayerStatus, RoomSummary
from ddd_tui.bus.member_requests import INVITATION_DAYS
from ddd_tui.cli.columns import columns, local_time
from ddd_tui.control.client import give_order
from ddd_tui.engine.notation import quoted
from ddd_tui.storage.server.folder import ServerFolder
from ddd_tui.text import Translator
from ddd_tui.text.devices import ways_to_link

_BANNED = {
    orders.BanKind.KEY: "admin.banned",
    orders.BanKind.ADDRESS: "admin.banned_address",
    orders.BanKind.GUESTS: "admin.banned_guests",
}


def carry_out(
    folder: ServerFolder,
    say: Translator,
    order: str,
    target: str = "",
    name: str | None = None,
    as_json: bool = False,
) -> list[str]:
    """The lines to show the host."""
    match order:
        case "status":
            return _status(give_order(folder, orders.GetStatus()), say, as_json=as_json)
        case "members":
            return _members(give_order(folder, orders.ListMembers()), say, as_json=as_json)
        case "invite":
            return _invitation(give_order(folder, orders.Invite(name)), say)
        case "rename":
            name = give_order(folder, orders.RenameMember(target, name or ""))
            return [say("admin.renamed", name=name)]
        case "say":
            return [say("admin.said", count=give_order(folder, orders.Announce(target)))]
        case "unrate":
            return [say("admin.unrated", name=give_order(folder, orders.Unrate(target)))]
        case "forget":
            return [say("admin.forgotten", name=give_order(folder, orders.ForgetMember(target)))]
    return _about_connections(folder, say, order, target)


def _about_connections(folder: ServerFolder, say: Translator, order: str, target: str) -> list[str]:
    match order:
        case "who":
            return list(_who(give_order(folder, orders.GetStatus()), say))
        case "bans":
            rows = [_ban_row(ban, say) for ban in give_order(folder, orders.ListBans())]
            return list(columns(rows)) or [say("admin.no_bans")]
        case "kick":
            return [say("admin.kicked", count=give_order(folder, orders.Kick(target)))]
        case "ban":
            ban = give_order(folder, orders.Ban(target))
            return [say(_BANNED[ban.kind], target=", ".join(ban.targets), count=ban.closed)]
        case "unban":
            lifted = give_order(folder, orders.Unban(target))
            return [say("admin.unbanned", target=each) for each in lifted]
    give_order(folder, orders.SetDraining(order == "drain"))
    return [say("admin.drain_done" if order == "drain" else "admin.open_done")]


def _status(status: orders.ServerStatus, say: Translator, *, as_json: bool) -> list[str]:
    if as_json:
        keys = ("version", "uptime", "online", "games", "draining")
        fronts = [each._asdict() for each in status.fronts]
        return [json.dumps({key: getattr(status, key) for key in keys} | {"fronts": fronts})]
    return [
        say("admin.running", version=status.version, uptime=timedelta(seconds=status.uptime)),
        say("admin.connected", count=status.online),
        *[say("admin.cut_off")] * status.cut_off,
        *(
            say(
                "admin.front_silent" if silent else "admin.front",
                name=name,
                count=count,
                seconds=silent,
            )
            for name, count, silent in status.fronts
        ),
        *_games(status, say),
    ]


def _members(
    members: Sequence[orders.MemberSummary], say: Translator, *, as_json: bool
) -> list[str]:
    if as_json:
        facts = [
            {
                "name": each.name,
                "rating": each.points,
                "games": each.games,
                "devices": each.devices,
                "seen": datetime.fromtimestamp(each.seen)
                .astimezone()
                .isoformat(timespec="seconds"),
            }
            for each in members
        ]
        return [json.dumps({"members": facts})]
    titles = (
        "admin.column_name",
        "leaders.points",
        "leaders.games",
        "admin.column_devices",
        "admin.column_seen",
    )
    rows = [
        (
            each.name,
            str(each.points or "-"),
            str(each.games),
            str(len(each.devices)),
            local_time(each.seen),
        )
        for each in members
    ]
    table = columns([[*map(say, titles)], *rows] if rows else [])
    return [*table, say("admin.members", count=len(rows))]


def _invitation(invitation: orders.Invitation, say: Translator) -> list[str]:
    """The code stands alone on the first line, for a script."""
    if invitation.is_member:
        about = say("admin.invited_member", name=invitation.name, days=INVITATION_DAYS)
    else:
        key = "admin.invited_named" if invitation.name else "admin.invited"
        about = say(key, name=invitation.name, days=INVITATION_DAYS)
    ways = ways_to_link(say, invitation.address, invitation.code) if invitation.address else []
    return [invitation.code, about, *ways]


def _who(status: orders.ServerStatus, say: Translator) -> Iterator[str]:
    titles: tuple[str, ...] = (
        "admin.column_name",
        "admin.column_doing",
        "admin.column_time",
        "admin.column_address",
        "admin.column_key",
    )
    rows = [
        (
            each.name,
            say(f"doing.{each.status}"),
            str(timedelta(seconds=each.seconds)),
            each.address,
            each.device or say("admin.guest"),
        )
        for each in status.sessions
    ]
    yield from columns([[*map(say, titles)], *rows] if rows else [])
    yield say("admin.connected", count=len(rows))
    if status.tables:
        titles = ("admin.column_table", "admin.column_doing", "admin.column_players")
        yield from columns([[*map(say, titles)], *(_table_row(t, say) for t in status.tables)])
    yield from _games(status, say)


def _table_row(table: RoomSummary, say: Translator) -> tuple[str, ...]:
    doing = PlayerStatus.PLAYING if table.playing else PlayerStatus.WAITING
    return table.code, say(f"doing.{doing}"), ", ".join(map(quoted, table.names)) or "-"


def _games(status: orders.ServerStatus, say: Translator) -> Iterator[str]:
    yield say("admin.playing", count=status.games)
    if status.draining:
        yield say("admin.draining")


def _ban_row(ban: orders.BanEntry, say: Translator) -> tuple[str, ...]:
    since = local_time(ban.since) if ban.since else "-"
    scope = say("admin.guests_only") if ban.kind is orders.BanKind.GUESTS else ""
    return ban.target, ban.name or "-", since, scope
