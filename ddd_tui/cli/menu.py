"""`ddd-tui`: the menu."""

import argparse

from ddd_tui.text import Translator


def run(args: argparse.Namespace, say: Translator) -> None:
    from ddd_tui.cli.home import Home
    from ddd_tui.pages.page import Open

    Home(say).show(Open("/"), plain=args.plain)
