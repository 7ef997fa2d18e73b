"""`ddd-tui admin`: look after the server that is running from this user's folder."""

import argparse
from contextlib import suppress
from datetime import datetime, time, timedelta
from pathlib import Path

from ddd_tui.cli import options
from ddd_tui.engine.notation import quoted
from ddd_tui.text import Translator

ORDERS = (
    *("status", "who", "say", "night", "kick", "ban", "unban", "bans", "drain", "open"),
    *("members", "invite", "rename", "unrate", "forget", "results", "backup", "restore"),
)
_LONGEST_NIGHT = 24 * 60
_FURTHEST_DAYS = 3650


def describe(parser: argparse.ArgumentParser, say: Translator) -> None:
    choices, orders = parser.add_subparsers(dest="order", metavar="ORDER", required=True), {}
    for name in ORDERS:
        summary = say(f"help.admin_{name}")
        orders[name] = choices.add_parser(name, help=summary, description=summary)
        orders[name].set_defaults(target="", name=None, json=False)
    for name in ("kick", "ban", "unban"):
        orders[name].add_argument("target", metavar="WHO", help=say("help.admin_target"))
    for name in ("rename", "unrate", "forget"):
        orders[name].add_argument("target", metavar="WHO", help=say("help.admin_member"))
    for name in ("status", "members"):
        options.add_json(orders[name], say)
    orders["rename"].add_argument("name", metavar="NAME", help=say("help.admin_new_name"))
    orders["invite"].add_argument("name", metavar="NAME", nargs="?", help=say("help.admin_invited"))
    orders["say"].add_argument("words", metavar="TEXT", nargs="+", help=say("help.admin_text"))
    orders["backup"].add_argument("file", metavar="FILE", type=Path, help=say("help.admin_copy"))
    orders["restore"].add_argument(
        "file", metavar="FILE", type=Path, help=say("help.admin_backup_file")
    )
    _describe_results(orders["results"], say)
    _describe_night(orders["night"], say)


def _describe_results(parser: argparse.ArgumentParser, say: Translator) -> None:
    a_date = options.a_date(say)
    parser.add_argument("--since", type=a_date, metavar="DATE", help=say("help.admin_since"))
    about = say("help.admin_night_games")
    parser.add_argument("--night", type=a_date, nargs="?", const=True, metavar="DATE", help=about)
    parser.add_argument("--csv", action="store_true", help=say("help.admin_csv"))


def _describe_night(parser: argparse.ArgumentParser, say: Translator) -> None:
    def start_time(text: str) -> time | datetime:
        with suppress(ValueError):
            when = datetime.strptime(
                " ".join(text.upper().replace("T", " ").split()), "%Y-%m-%d %H:%M"
            )
            if not -timedelta(minutes=1) < when - datetime.now() < timedelta(_FURTHEST_DAYS):
                raise argparse.ArgumentTypeError(
                    say("usage.bad_day", time=quoted(text), count=_FURTHEST_DAYS)
                )
            return when
        with suppress(ValueError):
            return datetime.strptime(text.strip(), "%H:%M").time()
        raise argparse.ArgumentTypeError(say("usage.bad_time", time=quoted(text)))

    steps = parser.add_subparsers(dest="step", metavar="STEP", required=True)
    start = steps.add_parser("start", help=say("help.night_start"))
    minutes = options.between(float, 0.01, _LONGEST_NIGHT, say)
    start.add_argument(
        "--minutes", type=minutes, required=True, metavar="M", help=say("help.night_minutes")
    )
    seats = options.between(int, 2, 6, say)
    start.add_argument("--seats", type=seats, default=2, metavar="N", help=say("help.night_seats"))
    start.add_argument("--at", type=start_time, metavar="WHEN", help=say("help.night_at"))
    start.add_argument("--name", metavar="TEXT", help=say("help.night_name"))
    steps.add_parser("stop", help=say("help.night_stop"))
    options.add_json(steps.add_parser("standings", help=say("help.night_standings")), say)


def run(args: argparse.Namespace, say: Translator) -> None:
    from ddd_tui.cli import admin_data, admin_night, admin_orders
    from ddd_tui.storage.server.folder import ServerFolder

    folder = ServerFolder.of_user()
    match args.order:
        case "night":
            lines = admin_night.carry_out(folder, say, args)
        case "backup":
            lines = admin_data.back_up(folder, say, args.file)
        case "restore":
            lines = admin_data.restore(folder, say, args.file)
        case "results":
            admin_data.print_results(folder, say, args.since, args.night, as_csv=args.csv)
            return
        case order:
            target = " ".join(args.words) if order == "say" else args.target
            lines = admin_orders.carry_out(folder, say, order, target, args.name, args.json)
    print(*lines, sep="\n")
