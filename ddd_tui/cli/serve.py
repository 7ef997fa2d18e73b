"""`ddd-tui serve`: host the game over SSH, and for browsers."""

import argparse
import os
from dataclasses import fields
from importlib.util import find_spec
from pathlib import Path

from ddd_tui.bus.problems import ProblemError
from ddd_tui.cli import options
from ddd_tui.config.address import origin_of
from ddd_tui.config.limits import Limits, usual_per_address
from ddd_tui.runtime.addresses import Network, plain_network
from ddd_tui.text import Translator

HOST, PORT = "127.0.0.1", 2222
_MOST = 1_000_000
_LEAST = {"max_columns": 40, "max_rows": 24}  # what the board needs


def describe(parser: argparse.ArgumentParser, say: Translator) -> None:
    workers = max(min((os.cpu_count() or 1) - 1, 4), 1)
    parser.add_argument("--host", default=HOST, metavar="H", help=say("help.host", host=HOST))
    parser.add_argument(
        "--port",
        type=options.between(int, 0, 65535, say),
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
    _describe_web(parser, say)
    _describe_limits(parser, say)


def _describe_web(parser: argparse.ArgumentParser, say: Translator) -> None:
    def url(text: str) -> str:
        if origin := origin_of(text):
            return origin
        raise argparse.ArgumentTypeError(say("usage.bad_url"))

    def network(text: str) -> Network:
        try:
            return plain_network(text)
        except ValueError:
            raise argparse.ArgumentTypeError(say("usage.bad_network")) from None

    web = parser.add_argument_group(say("help.browsers"))
    web.add_argument(
        "--web-port",
        type=options.between(int, 0, 65535, say),
        metavar="P",
        help=say("help.web_port"),
    )
    web.add_argument("--public-url", type=url, metavar="URL", help=say("help.public_url"))
    web.add_argument(
        "--trusted-proxy",
        type=network,
        action="append",
        default=[],
        metavar="ADDRESS",
        help=say("help.trusted_proxy"),
    )


def _describe_limits(parser: argparse.ArgumentParser, say: Translator) -> None:
    limits = parser.add_argument_group(say("help.limits"))
    for limit in fields(Limits):
        kind, least = (int, _LEAST.get(limit.name, 1)) if limit.type is int else (float, 0.001)
        limits.add_argument(
            f"--{limit.name.replace('_', '-')}",
            type=options.between(kind, least, _MOST, say),
            metavar="N",
            help=say(f"limit.{limit.name}", default=limit.default),
        )


def run(args: argparse.Namespace, say: Translator) -> None:
    from ddd_tui.cli.server_process import run_server

    if args.web_port is None:
        if args.public_url or args.trusted_proxy:
            raise options.UsageError("usage.needs_web_port")
    elif not find_spec("aiohttp"):
        raise ProblemError("serve.no_web_extra")
    run_server(args, limits_of(args), say)


def limits_of(args: argparse.Namespace) -> Limits:
    flags = {limit.name: getattr(args, limit.name) for limit in fields(Limits)}
    given = {name: value for name, value in flags.items() if value is not None}
    given.setdefault("max_per_address", usual_per_address(Limits(**given).max_connections))
    return Limits(**given)
