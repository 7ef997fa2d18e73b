"""`ddd-tui play`: straight into a game."""

import argparse
import shlex
from dataclasses import replace
from pathlib import PurePath

from ai.levels import BOTS
from ddd_tui.cli import options
from ddd_tui.config.game import DEFAULT_LEVEL, LONGEST_NAME, GameConfig
from ddd_tui.engine import Player
from ddd_tui.engine.notation import printable
from ddd_tui.engine.record import OUTSIDE_BOT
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
        type=options.a_bot(say),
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

    command = args.level.name if args.level.kind == OUTSIDE_BOT else ""
    config = simple_config(
        say,
        players=args.players,
        colours=args.colours,
        humans=args.humans,
        level=DEFAULT_LEVEL if command else args.level.kind,
        length=args.length,
    )
    if command:
        config = _with_outside_bot(config, command)
    home = Home(say, Seed(args.seed) if args.seed else None, command)
    home.show(Open("/table", config), plain=args.plain)


def _with_outside_bot(config: GameConfig, command: str) -> GameConfig:
    """In every seat of the computer's but the phantoms', and named for its program."""
    words = [word for word in shlex.split(command) if not word.startswith("-")] or [command]
    name = printable(PurePath(next((w for w in words[1:] if "." in w[1:]), words[0])).name)
    players, seats = list(config.players), range(config.seating.players)
    bots = [seat for seat in seats if not players[seat].human]
    for number, seat in enumerate(bots, start=1):
        players[seat] = Player(
            OUTSIDE_BOT, name[: LONGEST_NAME - 2] + f" {number}" * bool(bots[1:])
        )
    return replace(config, players=tuple(players))
