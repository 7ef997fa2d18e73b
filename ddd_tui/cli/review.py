"""`ddd-tui review`: grade every decision and roll of a record."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from ai.findings import Review
from ai.levels import data_problem
from ddd_tui.bots import judging
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.view import View
from ddd_tui.cli import options
from ddd_tui.cli.progress import progress
from ddd_tui.engine import Record
from ddd_tui.storage.files import load_record
from ddd_tui.text import Translator
from ddd_tui.text.narrator import Narrator
from ddd_tui.text.summary import costliest, percent, points, summary, unclaimed


def describe(parser: argparse.ArgumentParser, say: Translator) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=say("help.file"))
    options.add_json(parser, say)


def run(args: argparse.Namespace, say: Translator) -> None:
    record = load_record(args.file)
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
    print(json.dumps(_facts(whole)) if args.json else "\n".join(_report(record, whole, say)))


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
    seats = [account._asdict() for account in review.seats]
    return {"exact": review.exact, "decisions": decisions, "seats": seats, "chart": review.chart}


def _report(record: Record, review: Review, say: Translator) -> Iterator[str]:
    narrator = Narrator(say, View.of(record), frozenset())
    yield say("review.exact" if review.exact else "review.estimate")
    for seat, account in enumerate(review.seats):
        start, *changes, end = points(account, review.exact)
        names = ("luck", "skill", "others", "unsure")
        figures = {name: f"{change:+}" for name, change in zip(names, changes, strict=False)}
        key = "review.account" if review.exact else "review.account_estimate"
        yield say(key, name=narrator.name(seat), start=start, end=end, **figures)
    if record.seating.phantoms or record.seating.neutral:
        start, end = unclaimed(review)
        yield say("review.nobody_account", start=start, end=end)
    yield summary(narrator, review)
    yield ""
    decisions = costliest(review)
    yield say("review.costliest" if decisions else "review.flawless")
    for each in decisions:
        moves = {"played": each.played, "best": each.best, "loss": percent(say, each.loss)}
        yield say("review.line", number=each.turn, name=narrator.name(each.seat), **moves)
