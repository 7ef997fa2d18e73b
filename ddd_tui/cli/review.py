"""`ddd-tui review`: grade every decision and roll of a record."""

import argparse
import json
import sys
from pathlib import Path

from ai.findings import Review
from ai.levels import data_problem
from ddd_tui.bots import judging
from ddd_tui.bus.problems import ProblemError
from ddd_tui.cli import options
from ddd_tui.cli.progress import progress
from ddd_tui.storage.folders import Folders
from ddd_tui.storage.saves import SavesFolder, open_saved
from ddd_tui.text import Translator
from ddd_tui.text.summary import report


def describe(parser: argparse.ArgumentParser, say: Translator) -> None:
    parser.add_argument("file", type=Path, nargs="?", metavar="FILE", help=say("help.review_file"))
    options.add_json(parser, say)


def run(args: argparse.Namespace, say: Translator) -> None:
    file = args.file or _latest_game(say)
    saved = open_saved(file)
    record = saved.record
    if turn := record.stray_roll():
        print(say("file.stray_roll", turn=turn), file=sys.stderr)
    if path := data_problem():
        raise ProblemError("coach.no_data", path=path)

    slices, parts = judging.review_slices(record), []
    with progress(say("review.working"), len(slices)) as advance:
        for steps in slices:
            parts.append(judging.review_slice(record, steps))
            advance()
    whole = judging.join_review(record, parts)
    if args.json:
        print(json.dumps(_facts(whole)))
        return
    is_own = file.resolve().parent == Folders.of_user().games.resolve()
    print("\n".join(report(say, record, whole, saved.seats if is_own else frozenset())))


def _latest_game(say: Translator) -> Path:
    page = SavesFolder(Folders.of_user()).page(0)
    for problem in page.problems:
        print(say.problem(problem), file=sys.stderr)
    if not (latest := next((game for game in page.games if game.begun), None)):
        raise ProblemError("error.nothing_to_review")
    return Path(latest.key)


def _facts(review: Review) -> dict[str, object]:
    decisions = [
        {
            "turn": decision.turn,
            "seat": decision.seat,
            "played": str(decision.played),
            "best": str(decision.best),
            "loss": decision.loss,
        }
        for decision in review.decisions
    ]
    seats = [
        account._asdict() | {"accuracy": review.accuracy(seat)}
        for seat, account in enumerate(review.seats)
    ]
    return {"exact": review.exact, "decisions": decisions, "seats": seats, "chart": review.chart}
