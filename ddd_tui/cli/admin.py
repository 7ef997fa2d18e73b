"""`ddd-tui admin`: look after the server that is running from this user's folder."""

import argparse

from ddd_tui.text import Translator

ORDERS = ("who", "kick", "ban", "unban", "bans", "drain", "open")
_WITH_TARGET = ("kick", "ban", "unban")


def describe(parser: argparse.ArgumentParser, say: Translator) -> None:
    orders = parser.add_subparsers(dest="order", metavar="ORDER", required=True)
    for name in ORDERS:
        summary = say(f"help.admin_{name}")
        order = orders.add_parser(name, help=summary, description=summary)
        order.set_defaults(target="")
        if name in _WITH_TARGET:
            order.add_argument("target", metavar="WHO", help=say("help.admin_target"))


def run(args: argparse.Namespace, say: Translator) -> None:
    from ddd_tui.cli.admin_orders import carry_out
    from ddd_tui.storage.server.folder import ServerFolder

    print(*carry_out(ServerFolder.of_user(), say, args.order, args.target), sep="\n")
