"""What the host can do while the server runs."""

import re
from datetime import timedelta
from ipaddress import ip_network
from time import monotonic

from rich.cells import cell_len, set_cell_size

from ddd_tui.bus.ledger import GUEST_MARK
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.engine.notation import quoted
from ddd_tui.runtime.log import log
from ddd_tui.ssh.connection import Connection
from ddd_tui.ssh.door import household
from ddd_tui.ssh.venue import Venue
from ddd_tui.storage.bans import KEY, covers
from ddd_tui.table.names import likeness
from ddd_tui.text import Translator

_FINGERPRINT = re.compile(rf"{KEY}[A-Za-z0-9+/]{{43}}")
_COLUMNS = ("name", "doing", "time", "address", "key")


def obey(venue: Venue, say: Translator, order: str, target: str) -> list[str]:
    """The lines to show the host."""
    match order:
        case "who":
            return _who(venue, say)
        case "bans":
            return venue.door.bans.targets or [say("admin.no_bans")]
        case "kick":
            answer = say("admin.kicked", count=_kick(venue, target))
        case "ban":
            answer = _ban(venue, say, target)
        case "unban":
            answer = _unban(venue, say, target)
        case "drain" | "open":
            venue.hall.house.draining = order == "drain"
            answer = say(f"admin.{order}_done")
        case _:
            raise ProblemError("admin.newer")
    log("admin", order=order, target=target or "none")
    return [answer]


def _who(venue: Venue, say: Translator) -> list[str]:
    doings = venue.hall.doings()
    rows = [
        (
            member.person.name,
            say(f"doing.{doings[member.id]}"),
            str(timedelta(seconds=round(monotonic() - connection.since))),
            connection.address,
            connection.key or say("admin.guest"),
        )
        for connection in venue.connections
        if (member := connection.member)
    ]
    playing = sum(bool(r.sitting and not r.sitting.finished) for r in venue.hall.rooms.values())
    summary = [say("admin.connected", count=len(rows)), say("admin.playing", count=playing)]
    if venue.hall.house.draining:
        summary.append(say("admin.draining"))
    table = [tuple(say(f"admin.column_{name}") for name in _COLUMNS), *rows] if rows else []
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    return [*("  ".join(map(set_cell_size, row, widths)).rstrip() for row in table), *summary]


def _kick(venue: Venue, target: str) -> int:
    kicked = _named(venue, target) or [c for c in venue.connections if _is_at(c, _literal(target))]
    if not kicked:
        raise ProblemError("admin.nobody", target=quoted(target))
    for connection in kicked:
        connection.close(Problem("admission.kicked"))
    return len(kicked)


def _ban(venue: Venue, say: Translator, target: str) -> str:
    bans, banned = venue.door.bans, _bannable(venue, target)
    bans.add(banned)
    closed = [connection for connection in venue.connections if _is_at(connection, banned)]
    for connection in closed:
        connection.close(Problem("admission.banned"))
    key = "admin.banned" if banned.startswith(KEY) else "admin.banned_address"
    return say(key, target=banned, count=len(closed))


def _unban(venue: Venue, say: Translator, target: str) -> str:
    try:
        banned = _bannable(venue, target)
    except ProblemError:  # such as a guest's name, which went with them
        banned = quoted(target)
    if banned not in venue.door.bans.targets:
        raise ProblemError("admin.not_banned", target=banned)
    venue.door.bans.remove(banned)
    return say("admin.unbanned", target=banned)


def _bannable(venue: Venue, target: str) -> str:
    """A name stands for its key, or for the address of a guest who is connected."""
    if literal := _literal(target):
        return literal
    holder = venue.people.holder(likeness(target))
    if holder and holder.startswith(KEY):
        return holder
    for connection in _named(venue, target):
        return household(connection.address)
    raise ProblemError("admin.nobody", target=quoted(target))


def _literal(target: str) -> str | None:
    if _FINGERPRINT.fullmatch(target):
        return target
    try:
        return str(ip_network(target, strict=False)) if "/" in target else household(target)
    except ValueError:
        return None


def _named(venue: Venue, name: str) -> list[Connection]:
    """A name that looks like an address is taken for the address."""
    holder = venue.people.holder
    person = (
        None if _literal(name) else holder(likeness(name)) or holder(likeness(GUEST_MARK + name))
    )
    return [c for c in venue.connections if c.member and c.member.id == person]


def _is_at(connection: Connection, target: str | None) -> bool:
    return target is not None and covers(target, connection.address, connection.key)
