"""`ddd-tui arena`: bots against bots."""

import argparse
import json
import sys
from pathlib import Path

from ai import levels
from ddd_tui.arena.entrants import read_entrants
from ddd_tui.bus.problems import ProblemError
from ddd_tui.cli import options
from ddd_tui.cli.progress import progress
from ddd_tui.config.game import DEFAULT_LEVEL
from ddd_tui.engine.seeds import Seed
from ddd_tui.text import Translator
from ddd_tui.text.lineup import missing_expert_among

DEFAULT_GAMES = 100
MOST_GAMES = 10_000_000
MOST_JOBS = 60


def describe(parser: argparse.ArgumentParser, say: Translator) -> None:
    names = ", ".join(levels.BOTS)
    parser.add_argument(
        "--bots", required=True, metavar="A,B,...", help=say("help.bots", levels=names)
    )
    options.add_board(parser, say)
    parser.add_argument(
        "--phantoms",
        choices=levels.BOTS,
        default=DEFAULT_LEVEL,
        metavar="LEVEL",
        help=say("help.phantoms", level=DEFAULT_LEVEL),
    )
    parser.add_argument(
        "--games",
        type=options.count_up_to(MOST_GAMES, say),
        default=DEFAULT_GAMES,
        metavar="N",
        help=say("help.games", games=DEFAULT_GAMES),
    )
    options.add_seed(parser, say)
    parser.add_argument(
        "--jobs",
        type=options.count_up_to(MOST_JOBS, say),
        default=1,
        metavar="J",
        help=say("help.jobs"),
    )
    parser.add_argument("--save", type=Path, metavar="DIR", help=say("help.save"))
    parser.add_argument("--subtract-luck", action="store_true", help=say("help.subtract_luck"))
    parser.add_argument("--grade", action="store_true", help=say("help.grade"))
    options.add_json(parser, say)


def run(args: argparse.Namespace, say: Translator) -> None:
    try:
        entrants = read_entrants(args.bots)
    except ProblemError as error:
        raise options.UsageError(error.problem.key, **error.problem.facts) from None
    options.check_seating(len(entrants), args.colours)

    import asyncio

    from ddd_tui.arena import report
    from ddd_tui.arena.contest import Contest
    from ddd_tui.arena.jobs import play_in_jobs
    from ddd_tui.arena.referee import GameResult
    from ddd_tui.arena.standings import Standings

    seed = args.seed or Seed.draw().secret
    games = args.games + (-args.games % len(entrants) if args.subtract_luck else 0)
    contest = Contest(
        entrants,
        games,
        seed,
        args.colours,
        args.length,
        args.phantoms,
        args.save,
        args.subtract_luck,
        args.grade,
    )
    if contest.subtract_luck and (path := levels.data_problem()):
        raise ProblemError("error.no_luck", path=path)
    if contest.grade and (path := levels.data_problem()):
        raise ProblemError("coach.no_data", path=path)
    for warning in missing_expert_among(contest.players):
        print(say.problem(warning), file=sys.stderr)

    standings = Standings(contest)
    with progress(say("arena.playing"), contest.games) as advance:

        def add(result: GameResult) -> None:
            standings.add(result)
            advance()

        asyncio.run(play_in_jobs(contest, args.jobs, add))
    print(json.dumps(report.facts(standings)) if args.json else report.table(standings, say))
