"""`ddd-tui resume`: go on with a record."""

import argparse
from pathlib import Path

from ddd_tui.cli import options
from ddd_tui.text import Translator


def describe(parser: argparse.ArgumentParser, say: Translator) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help=say("help.file"))
    options.add_plain(parser, say)


def run(args: argparse.Namespace, say: Translator) -> None:
    from ddd_tui.cli.home import Home
    from ddd_tui.pages.page import Open

    home = Home(say)
    home.show(Open("/table", home.saved(args.file)), plain=args.plain)
