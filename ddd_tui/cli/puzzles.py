"""`ddd-tui puzzles`: a day's five, to play or as JSON."""

import argparse
import json
from datetime import date

from ai.levels import data_problem
from ddd_tui.bots import judging
from ddd_tui.bus.problems import ProblemError
from ddd_tui.cli import options
from ddd_tui.engine import write_record
from ddd_tui.text import Translator
from ddd_tui.training.daily import keys_of


def describe(parser: argparse.ArgumentParser, say: Translator) -> None:
    parser.add_argument(
        "--date", type=options.a_date(say), metavar="YYYY-MM-DD", help=say("help.date")
    )
    options.add_plain(parser, say)
    options.add_json(parser, say)


def run(args: argparse.Namespace, say: Translator) -> None:
    if path := data_problem():
        raise ProblemError("coach.no_data", path=path)
    if args.json:
        print(json.dumps(_facts(args.date or date.today())))
        return
    from ddd_tui.cli.home import Home, has_terminal
    from ddd_tui.pages.page import Open

    home = Home(say)
    home.workers.prepare(judging.puzzle, keys_of(args.date or date.today())[0])
    address = f"/puzzles/{args.date}" if args.date else "/puzzles"
    home.show(Open(address, action="arrive"), plain=args.plain or not has_terminal())


def _facts(day: date) -> dict[str, object]:
    puzzles = [
        {"record": write_record(each.record), "best": [*map(str, each.best)], "margin": each.margin}
        for each in map(judging.puzzle, keys_of(day))
    ]
    return {"date": day.isoformat(), "puzzles": puzzles}
