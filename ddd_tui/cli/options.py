"""Flags that several commands share."""

import argparse
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime

from ddd_tui.arena.entrants import read_entrant
from ddd_tui.bus.problems import ProblemError
from ddd_tui.engine import Player
from ddd_tui.engine.notation import quoted
from ddd_tui.engine.position import LENGTHS, STANDARD_LENGTH
from ddd_tui.engine.seating import SHAPES
from ddd_tui.engine.seeds import SECRET
from ddd_tui.text import Translator


class UsageError(ProblemError):
    """Flags that are each valid, but do not go together."""


def add_board(parser: argparse.ArgumentParser, say: Translator) -> None:
    parser.add_argument("--colours", type=int, choices=(5, 6), default=6, help=say("help.colours"))
    parser.add_argument(
        "--length",
        type=int,
        choices=LENGTHS,
        default=STANDARD_LENGTH,
        metavar="L",
        help=say("help.length"),
    )


def add_seed(parser: argparse.ArgumentParser, say: Translator) -> None:
    def secret(text: str) -> str:
        if not SECRET.fullmatch(text.lower()):
            raise argparse.ArgumentTypeError(say("usage.bad_seed"))
        return text.lower()

    parser.add_argument("--seed", type=secret, metavar="S", help=say("help.seed"))


def add_plain(parser: argparse.ArgumentParser, say: Translator) -> None:
    parser.add_argument(
        "--plain", action="store_true", default=argparse.SUPPRESS, help=say("help.plain")
    )


def add_json(parser: argparse.ArgumentParser, say: Translator) -> None:
    parser.add_argument("--json", action="store_true", help=say("help.json"))


def count_up_to(most: int, say: Translator) -> Callable[[str], int]:
    """The type of a flag whose value is a whole number from 1 up."""

    def count(text: str) -> int:
        with suppress(ValueError):
            if 1 <= int(text) <= most:
                return int(text)
        raise argparse.ArgumentTypeError(say("usage.bad_count", most=most))

    return count


def a_date(say: Translator) -> Callable[[str], date]:
    def read(text: str) -> date:
        with suppress(ValueError):
            return datetime.strptime(text.strip(), "%Y-%m-%d").date()
        raise argparse.ArgumentTypeError(
            say("usage.bad_date", date=quoted(text), example=date.today())
        )

    return read


def a_bot(say: Translator) -> Callable[[str], Player]:
    """A level, or an outside bot, whose name is its command."""

    def read(text: str) -> Player:
        try:
            return read_entrant(text.strip())
        except ProblemError as error:
            raise argparse.ArgumentTypeError(say.problem(error.problem)) from None

    return read


def check_seating(players: int, colours: int) -> None:
    if (players, colours) not in SHAPES:
        raise UsageError("usage.five_colours", players=players)


def between(kind: type[float], least: float, most: int, say: Translator) -> Callable[[str], float]:
    def number(text: str) -> float:
        with suppress(ValueError):
            if least <= kind(text) <= most:
                return kind(text)
        key = "usage.bad_whole" if kind is int else "usage.bad_number"
        raise argparse.ArgumentTypeError(say(key, least=least, most=most))

    return number
