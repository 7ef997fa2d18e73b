"""`ddd-tui admin night`: opens a club night, stops it, and prints its standings."""

import argparse
import json
from datetime import datetime, time, timedelta

from ddd_tui.bus import admin_requests as orders
from ddd_tui.bus.club_requests import FetchStandings
from ddd_tui.bus.night_view import NightStage, NightStandings
from ddd_tui.cli.columns import columns
from ddd_tui.control.client import give_order
from ddd_tui.storage.server.folder import ServerFolder
from ddd_tui.text import Translator, night


def carry_out(folder: ServerFolder, say: Translator, args: argparse.Namespace) -> list[str]:
    """The lines to show the host."""
    if args.step == "start":
        delay = seconds_until(args.at, datetime.now()) if args.at else 0
        order = orders.StartNight(60 * args.minutes, args.seats, args.name or "", delay)
        started = give_order(folder, order)
        address = give_order(folder, orders.GetStatus()).address
        ways = night.ways_in(say, address) if address else []
        return [night.headline(say, started), *ways]
    if args.step == "stop":
        stopped = give_order(folder, orders.StopNight())
        planned = stopped.stage is NightStage.PLANNED
        return [say("admin.night_called_off" if planned else "admin.night_stopped")]
    standings = give_order(folder, FetchStandings())
    if args.json:
        return [json.dumps(_facts(standings))]
    table = columns([night.column_titles(say), *(night.cells(say, row) for row in standings.rows)])
    return [night.headline(say, standings.night), *table, *night.prizes(say, standings)]


def seconds_until(at: time | datetime, now: datetime) -> float:
    """Without a day, to the next time that the clock shows this. The present minute is now."""
    start = at if isinstance(at, datetime) else datetime.combine(now.date(), at)
    if isinstance(at, time) and start + timedelta(minutes=1) <= now:
        start += timedelta(days=1)
    return max(start.timestamp() - now.timestamp(), 0)


def _facts(standings: NightStandings) -> dict[str, object]:
    summary, prize = standings.night, standings.most_accurate
    return {
        "name": summary.name,
        "starts": summary.starts,
        "over": summary.stage is NightStage.OVER,
        "standings": [row._asdict() for row in standings.rows],
        "most_accurate": prize and prize.name,
    }
