"""What each order of `ddd-tui admin` asks of the lobby, and how its reply is worded."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from rich.cells import cell_len, set_cell_size

from ddd_tui.bus import admin_requests as orders
from ddd_tui.control.client import give_order
from ddd_tui.storage.server.folder import ServerFolder
from ddd_tui.text import Translator


def carry_out(folder: ServerFolder, say: Translator, order: str, target: str) -> list[str]:
    """The lines to show the host."""
    match order:
        case "who":
            return list(_who(give_order(folder, orders.GetStatus()), say))
        case "bans":
            return list(give_order(folder, orders.ListBans())) or [say("admin.no_bans")]
        case "kick":
            return [say("admin.kicked", count=give_order(folder, orders.Kick(target)))]
        case "ban":
            ban = give_order(folder, orders.Ban(target))
            key = "admin.banned_address" if ban.by_address else "admin.banned"
            return [say(key, target=ban.target, count=ban.closed)]
        case "unban":
            return [say("admin.unbanned", target=give_order(folder, orders.Unban(target)))]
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


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows)
