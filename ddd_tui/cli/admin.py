"""`ddd-tui admin`: look after the server that is running from this user's folder."""

import argparse

from ddd_tui.cli import options
from ddd_tui.text import Translator

ORDERS = (
    *("status", "who", "kick", "ban", "unban", "bans", "drain", "open"),
    *("members", "invite", "rename", "forget"),
)


def describe(parser: argparse.ArgumentParser, say: Translator) -> None:
    choices, orders = parser.add_subparsers(dest="order", metavar="ORDER", required=True), {}
    for name in ORDERS:
        summary = say(f"help.admin_{name}")
        orders[name] = choices.add_parser(name, help=summary, description=summary)
        orders[name].set_defaults(target="", name=None, json=False)
    for name in ("kick", "ban", "unban"):
        orders[name].add_argument("target", metavar="WHO", help=say("help.admin_target"))
    for name in ("rename", "forget"):
        orders[name].add_argument("target", metavar="WHO", help=say("help.admin_member"))
    for name in ("status", "members"):
        options.add_json(orders[name], say)
    orders["rename"].add_argument("name", metavar="NAME", help=say("help.admin_new_name"))
    orders["invite"].add_argument("name", metavar="NAME", nargs="?", help=say("help.admin_invited"))


def run(args: argparse.Namespace, say: Translator) -> None:
    from ddd_tui.cli.admin_orders import carry_out
    from ddd_tui.storage.server.folder import ServerFolder

    operands = (args.target, args.name, args.json)
    print(*carry_out(ServerFolder.of_user(), say, args.order, *operands), sep="\n")
