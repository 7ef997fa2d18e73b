"""`ddd-tui ladder`, `practice` and `progress`: straight to that part of the training."""

import argparse
from typing import Literal, NamedTuple

from ai.accuracy import MistakeKind
from ddd_tui.cli import options
from ddd_tui.text import Translator


class TrainingCommand(NamedTuple):
    """It stands in for a command's module."""

    part: Literal["ladder", "practice", "progress"]

    def describe(self, parser: argparse.ArgumentParser, say: Translator) -> None:
        options.add_plain(parser, say)
        parser.set_defaults(kind="")
        if self.part == "practice":
            kinds = [kind.value for kind in MistakeKind]
            about = say("help.kind", kinds=", ".join(kinds))
            parser.add_argument("--kind", choices=kinds, metavar="KIND", help=about)

    def run(self, args: argparse.Namespace, say: Translator) -> None:
        from ddd_tui.cli.home import Home, has_terminal
        from ddd_tui.pages.addresses import address_of
        from ddd_tui.pages.page import Open

        Home(say).show(
            Open(address_of(self.part, args.kind)), plain=args.plain or not has_terminal()
        )
