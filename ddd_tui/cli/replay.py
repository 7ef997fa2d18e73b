"""`ddd-tui replay`: step through a record on the board."""

import argparse
from pathlib import Path

from ddd_tui.text import Translator


def describe(parser: argparse.ArgumentParser, say: Translator) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=say("help.file"))


def run(args: argparse.Namespace, say: Translator) -> None:
    from ddd_tui.cli.home import Home

    home = Home(say)
    home.show(replay=home.saved(args.file))
