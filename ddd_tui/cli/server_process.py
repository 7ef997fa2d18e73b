"""Makes this process a server: its log, its signals, and its limit on files."""

import argparse
import asyncio
import importlib
import logging
import pkgutil
import signal
import sys
import warnings
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from cryptography.utils import CryptographyDeprecationWarning

from ddd_tui.bus.admin_requests import GetStatus
from ddd_tui.config.limits import Limits
from ddd_tui.runtime.garbage import tune_for_server
from ddd_tui.runtime.log import LOGGER, log, log_crash
from ddd_tui.runtime.log_writer import LogWriter
from ddd_tui.storage.server.folder import ServerFolder
from ddd_tui.text import Translator

if TYPE_CHECKING:
    from ddd_tui.cli.server import ServerOptions
    from ddd_tui.ssh.authorized_keys import AuthorizedKeys

_STANDARD_ERROR = 2


def run_server(args: argparse.Namespace, limits: Limits, say: Translator) -> None:
    # About old kinds of key that asyncssh still knows, and nothing that a host can act on.
    warnings.filterwarnings("ignore", category=CryptographyDeprecationWarning)
    from ddd_tui.cli.server import ServerOptions

    options = ServerOptions(
        ServerFolder.of_user(),
        args.host,
        args.port,
        name=args.name,
        authorized_keys=args.authorized_keys,
        workers=args.workers,
        limits=limits,
        web_port=args.web_port,
        public_url=args.public_url,
        trusted_proxies=tuple(args.trusted_proxy),
    )
    asyncio.run(_serve(options, say))


async def _serve(options: "ServerOptions", say: Translator) -> None:
    from ddd_tui.cli.server import serving

    _start_log()
    _allow_many_files()
    _import_ahead()
    stop = _stop_on_signals()
    async with serving(options) as (lobby, ssh, fingerprint, web_port):
        tune_for_server()
        address = ssh.server.address
        for_browsers = [say("serve.link", url=address.url, port=web_port)] if web_port else []
        print(
            say("serve.listening", host=options.host or "0.0.0.0, ::", port=address.port),
            say("serve.join", command=address.command()),
            *for_browsers,
            say("serve.fingerprint", fingerprint=fingerprint),
            _who_gets_in(ssh.authorized_keys, say),
            say("serve.folder", path=options.folder.path),
            sep="\n",
            flush=True,
        )
        status = await lobby.request(GetStatus())
        log("started", port=address.port, shared_games=status.games)
        await stop.wait()
    log("stopped")


def _who_gets_in(keys: "AuthorizedKeys", say: Translator) -> str:
    if not keys.private:
        return say("serve.public")
    return say("serve.private" if keys.entries else "serve.no_keys", path=keys.path)


def _start_log() -> None:
    LOGGER.addHandler(LogWriter(_STANDARD_ERROR))
    LOGGER.setLevel(logging.INFO)
    # The libraries' warnings run to many lines, quote data, and would wait for standard error.
    logging.captureWarnings(True)
    logging.getLogger().addHandler(logging.NullHandler())

    def stray(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if error := context.get("exception"):
            log_crash(error)

    asyncio.get_running_loop().set_exception_handler(stray)


def _allow_many_files() -> None:
    """Each connection is an open file, and the usual soft limit is as low as 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _import_ahead() -> None:
    """At home the screens and workers load when first needed. Here that would stall everybody."""
    importlib.import_module("ddd_tui.bots.worker")
    package = importlib.import_module("ddd_tui.ui")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        if ".screens." in module.name:
            importlib.import_module(module.name)


def _stop_on_signals() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    if sys.platform != "win32":  # there Ctrl+C cancels the task, which says goodbye as well
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            if signal.getsignal(number) != signal.SIG_IGN or number != signal.SIGHUP:  # nohup
                loop.add_signal_handler(number, stop.set)
    return stop
