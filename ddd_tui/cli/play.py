"""`ddd-tui play`: straight into a game."""

import argparse

from ai.levels import BOTS
from ddd_tui.cli import options
from ddd_tui.config.game import DEFAULT_LEVEL
from ddd_tui.engine.seeds import Seed
from ddd_tui.text import Translator
from ddd_tui.text.lineup import simple_config


def describe(parser: argparse.ArgumentParser, say: Translator) -> None:
    parser.add_argument(
        "--players", type=int, choices=range(2, 7), default=2, metavar="N", help=say("help.players")
    )
    options.add_board(parser, say)
    parser.add_argument(
        "--humans", type=int, choices=range(7), default=1, metavar="N", help=say("help.humans")
    )
    parser.add_argument(
        "--level",
        choices=BOTS,
        default=DEFAULT_LEVEL,
        metavar="LEVEL",
        help=say("help.level", levels=", ".join(BOTS), level=DEFAULT_LEVEL),
    )
    options.add_seed(parser, say)
    options.add_plain(parser, say)


def run(args: argparse.Namespace, say: Translator) -> None:
    options.check_seating(args.players, args.colours)
    if args.humans > args.players:
        raise options.UsageError("usage.too_many_humans", humans=args.humans, players=args.players)

    from ddd_tui.cli.home import Home
    from ddd_tui.pages.page import Open

    config = simple_config(
        say,
        players=args.players,
        colours=args.colours,
        humans=args.humans,
        level=args.level,
        length=args.length,
    )
    home = Home(say, Seed(args.seed) if args.seed else None)
    home.show(Open("/table", config), plain=args.plain)
