"""`ddd-tui ladder`, `practice` and `progress`: straight to that part of the training."""

import argparse
from typing import Literal, NamedTuple

from ddd_tui.cli import options
from ddd_tui.text import Translator


class TrainingCommand(NamedTuple):
    """It stands in for a command's module."""

    part: Literal["ladder", "practice", "progress"]

    def describe(self, parser: argparse.ArgumentParser, say: Translator) -> None:
        options.add_plain(parser, say)

    def run(self, args: argparse.Namespace, say: Translator) -> None:
        from ddd_tui.cli.home import Home, has_terminal
        from ddd_tui.pages.page import Open

        Home(say).show(Open(f"/{self.part}"), plain=args.plain or not has_terminal())
