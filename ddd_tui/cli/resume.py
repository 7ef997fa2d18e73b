"""`ddd-tui resume`: go on with a record."""

import argparse
from pathlib import Path

from ddd_tui.cli import options
from ddd_tui.engine.record import OUTSIDE_BOT
from ddd_tui.text import Translator


def describe(parser: argparse.ArgumentParser, say: Translator) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help=say("help.file"))
    parser.add_argument("--level", type=options.a_bot(say), metavar="BOT", help=say("help.bot"))
    options.add_plain(parser, say)


def run(args: argparse.Namespace, say: Translator) -> None:
    from ddd_tui.cli.home import Home
    from ddd_tui.pages.page import Open

    if args.level and args.level.kind != OUTSIDE_BOT:
        raise options.UsageError("usage.only_outside_bot")
    home = Home(say, command=args.level.name if args.level else "")
    home.show(Open("/table", home.saved(args.file)), plain=args.plain)
