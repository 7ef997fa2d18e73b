"""`ddd-tui serve`: host the game over SSH."""

import argparse
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from pathlib import Path

from ddd_tui.cli import options
from ddd_tui.config.limits import Limits
from ddd_tui.text import Translator

HOST, PORT = "127.0.0.1", 2222
_MOST = 1_000_000
_LEAST = {"max_columns": 80, "max_rows": 24}  # what the board needs


def describe(parser: argparse.ArgumentParser, say: Translator) -> None:
    workers = max(min((os.cpu_count() or 1) - 1, 4), 1)
    parser.add_argument("--host", default=HOST, metavar="H", help=say("help.host", host=HOST))
    parser.add_argument(
        "--port",
        type=_between(int, 0, 65535, say),
        default=PORT,
        metavar="P",
        help=say("help.port", port=PORT),
    )
    parser.add_argument("--name", metavar="NAME", help=say("help.name"))
    parser.add_argument("--authorized-keys", type=Path, metavar="FILE", help=say("help.keys"))
    parser.add_argument(
        "--workers",
        type=options.count_up_to(64, say),
        default=workers,
        metavar="N",
        help=say("help.workers", workers=workers),
    )
    limits = parser.add_argument_group(say("help.limits"))
    for limit in fields(Limits):
        kind, least = (int, _LEAST.get(limit.name, 1)) if limit.type is int else (float, 0.001)
        limits.add_argument(
            f"--{limit.name.replace('_', '-')}",
            type=_between(kind, least, _MOST, say),
            default=limit.default,
            metavar="N",
            help=say(f"limit.{limit.name}", default=limit.default),
        )


def run(args: argparse.Namespace, say: Translator) -> None:
    from ddd_tui.cli.server_process import run_server

    run_server(args, say)


def _between(kind: type[float], least: float, most: int, say: Translator) -> Callable[[str], float]:
    def number(text: str) -> float:
        with suppress(ValueError):
            if least <= kind(text) <= most:
                return kind(text)
        key = "usage.bad_whole" if kind is int else "usage.bad_number"
        raise argparse.ArgumentTypeError(say(key, least=least, most=most))

    return number
