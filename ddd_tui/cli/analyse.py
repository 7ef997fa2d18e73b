"""`ddd-tui analyse`: the analysis board, or a position's figures."""

import argparse
import json
import os
from pathlib import Path

from ai.levels import data_problem
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.saves import Saved
from ddd_tui.cli import options
from ddd_tui.engine import Position, RuleError
from ddd_tui.engine.variation import Variation
from ddd_tui.storage.saves import open_saved
from ddd_tui.text import Translator


def describe(parser: argparse.ArgumentParser, say: Translator) -> None:
    parser.add_argument("source", nargs="?", metavar="ID|FILE", help=say("help.position"))
    parser.add_argument("--turn", type=int, metavar="N", help=say("help.turn"))
    options.add_plain(parser, say)
    options.add_json(parser, say)


def run(args: argparse.Namespace, say: Translator) -> None:
    from ddd_tui.cli.home import Home, has_terminal
    from ddd_tui.pages.board.analysis import position_in
    from ddd_tui.pages.page import Open

    is_file = args.source is not None and _is_file(args.source)
    if args.turn is not None and not is_file:
        raise options.UsageError("usage.turn_needs_file")
    if args.json and args.source is None:
        raise options.UsageError("usage.json_needs_position")
    if path := data_problem():
        raise ProblemError("coach.no_data", path=path)
    first = Open("/setup")
    if is_file:
        saved = open_saved(Path(args.source))
        steps = _steps_before(saved, args.turn)
        first, variation = Open("/position", (saved, steps)), Variation.of(saved.record).cut(steps)
    elif args.source is not None:
        first = Open("/position", variation := position_in(args.source))
    if args.json:
        print(_figures(variation.position))
    else:
        Home(say).show(first, plain=args.plain or not has_terminal())


def _is_file(source: str) -> bool:
    """One that is missing is still meant as a file, if it is named like one."""
    named = source.lower().endswith(".ddd") or (
        os.sep in source and "/position/" not in source.lower()
    )
    return named or os.path.lexists(source)


def _steps_before(saved: Saved, turn: int | None) -> int:
    record = saved.record
    last = record.position.turns + (not record.position.finished)
    if turn is not None and not 1 <= turn <= last:
        raise ProblemError("analysis.no_turn", turn=turn, last=last)
    return len((record if turn is None else record.until(turn - 1)).steps)


def _figures(position: Position) -> str:
    from ddd_tui.analysis import analyse

    if position.finished:
        raise ProblemError("analysis.finished_record")
    try:
        return json.dumps(analyse(position))
    except RuleError as error:
        raise ProblemError("analysis.bad_id", rule=Problem.of(error)) from None
