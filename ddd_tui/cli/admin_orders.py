"""What each order of `ddd-tui admin` asks of the lobby, and how its reply is worded."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from rich.cells import cell_len, set_cell_size

from ddd_tui.bus import admin_requests as orders
from ddd_tui.control.client import give_order
from ddd_tui.storage.server.folder import ServerFolder
from ddd_tui.text import Translator

_BANNED = {
    orders.BanKind.KEY: "admin.banned",
    orders.BanKind.ADDRESS: "admin.banned_address",
    orders.BanKind.GUESTS: "admin.banned_guests",
}


def carry_out(folder: ServerFolder, say: Translator, order: str, target: str) -> list[str]:
    """The lines to show the host."""
    match order:
        case "who":
            return list(_who(give_order(folder, orders.GetStatus()), say))
        case "bans":
            rows = [_ban_row(ban, say) for ban in give_order(folder, orders.ListBans())]
            return list(_columns(rows)) or [say("admin.no_bans")]
        case "kick":
            return [say("admin.kicked", count=give_order(folder, orders.Kick(target)))]
        case "ban":
            ban = give_order(folder, orders.Ban(target))
            return [say(_BANNED[ban.kind], target=", ".join(ban.targets), count=ban.closed)]
        case "unban":
            return [
                say("admin.unbanned", target=each)
                for each in give_order(folder, orders.Unban(target))
            ]
    give_order(folder, orders.SetDraining(order == "drain"))
    return [say("admin.drain_done" if order == "drain" else "admin.open_done")]


def _who(status: orders.ServerStatus, say: Translator) -> Iterator[str]:
    titles = (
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
    yield from _columns([[*map(say, titles)], *rows] if rows else [])
    yield say("admin.connected", count=len(rows))
    yield say("admin.playing", count=status.games)
    if status.draining:
        yield say("admin.draining")


def _ban_row(ban: orders.BanEntry, say: Translator) -> tuple[str, ...]:
    since = f"{datetime.fromtimestamp(ban.since):%Y-%m-%d %H:%M}" if ban.since else "-"
    scope = say("admin.guests_only") if ban.kind is orders.BanKind.GUESTS else ""
    return ban.target, ban.name or "-", since, scope


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows)
