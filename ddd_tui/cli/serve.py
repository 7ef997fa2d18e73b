"""`ddd-tui serve`: host the game over SSH, and for browsers."""

import argparse
import os
from contextlib import suppress
from dataclasses import fields
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

from ddd_tui.bus.problems import ProblemError
from ddd_tui.cli import options
from ddd_tui.config.address import origin_of
from ddd_tui.config.limits import Limits, usual_per_address
from ddd_tui.runtime.addresses import Network, plain_network
from ddd_tui.text import Translator

HOST, PORT = "127.0.0.1", 2222
ROLES = ("all", "lobby", "front")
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
    parser.add_argument("--host-key", type=Path, metavar="FILE", help=say("help.host_key"))
    _describe_web(parser, say)
    _describe_cluster(parser, say)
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
    web.add_argument("--web-host", metavar="H", help=say("help.web_host"))
    web.add_argument("--public-url", type=url, metavar="URL", help=say("help.public_url"))
    web.add_argument(
        "--trusted-proxy",
        type=network,
        action="append",
        default=[],
        metavar="ADDRESS",
        help=say("help.trusted_proxy"),
    )


def _describe_cluster(parser: argparse.ArgumentParser, say: Translator) -> None:
    def url(text: str) -> str:
        whole = text if "://" in text else f"nats://{text}"
        with suppress(ValueError):
            parts = urlsplit(whole)
            # After a "/" in a password, its first part would be logged as the host and port.
            rest = parts.path.strip("/") or parts.query or parts.fragment
            if parts.scheme in ("nats", "tls") and parts.hostname and parts.port != 0 and not rest:
                return whole
        raise argparse.ArgumentTypeError(say("usage.bad_nats"))  # which may hold a password

    group = parser.add_argument_group(say("help.cluster"))
    group.add_argument("--role", choices=ROLES, default="all", help=say("help.role"))
    group.add_argument("--nats", type=url, metavar="URL", help=say("help.nats"))
    port = options.between(int, 0, 65535, say)
    group.add_argument("--metrics-port", type=port, metavar="P", help=say("help.metrics_port"))
    group.add_argument(
        "--metrics-host", default=HOST, metavar="H", help=say("help.metrics_host", host=HOST)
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
    _check(args)

    from ddd_tui.cli.server.options import ServerOptions
    from ddd_tui.cli.server.process import run_server
    from ddd_tui.storage.server.folder import ServerFolder

    chosen = ServerOptions(
        ServerFolder.of_user(),
        args.host,
        args.port,
        name=args.name,
        authorized_keys=args.authorized_keys,
        workers=args.workers,
        limits=limits_of(args),
        web_port=args.web_port,
        web_host=args.web_host,
        public_url=args.public_url,
        trusted_proxies=tuple(args.trusted_proxy),
        host_key=args.host_key,
        role=args.role,
        nats=args.nats or "",
        metrics_host=args.metrics_host,
        metrics_port=args.metrics_port,
    )
    run_server(chosen, say)


def _check(args: argparse.Namespace) -> None:
    if (args.role == "all") == bool(args.nats):
        raise options.UsageError("usage.needs_role" if args.nats else "usage.needs_nats")
    if args.role == "lobby" and args.web_port is not None:
        raise options.UsageError("usage.for_fronts")
    for_browsers = args.web_host is not None or args.public_url or args.trusted_proxy
    if for_browsers and args.web_port is None:
        raise options.UsageError("usage.needs_web_port")
    if args.web_port is not None and not all(map(find_spec, ("aiohttp", "jinja2"))):
        raise ProblemError("serve.no_web_extra")
    if args.nats and not find_spec("nats"):
        raise ProblemError("serve.no_cluster_extra")


def limits_of(args: argparse.Namespace) -> Limits:
    flags = {limit.name: getattr(args, limit.name) for limit in fields(Limits)}
    given = {name: value for name, value in flags.items() if value is not None}
    given.setdefault("max_per_address", usual_per_address(Limits(**given).max_connections))
    return Limits(**given)
