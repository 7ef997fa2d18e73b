"""`ddd-tui replay`: step through a record on the board."""

import argparse
from pathlib import Path

from ddd_tui.cli import options
from ddd_tui.text import Translator


def describe(parser: argparse.ArgumentParser, say: Translator) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=say("help.file"))
    options.add_plain(parser, say)


def run(args: argparse.Namespace, say: Translator) -> None:
    from ddd_tui.cli.home import Home
    from ddd_tui.pages.page import Open

    home = Home(say)
    home.show(Open("/game", home.saved(args.file)), plain=args.plain)
