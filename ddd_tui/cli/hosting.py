"""Makes this process a server: its log, its signals, its files and its collector."""

import argparse
import asyncio
import importlib
import logging
import pkgutil
import signal
import sys
import warnings
from contextlib import suppress
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from cryptography.utils import CryptographyDeprecationWarning

from ddd_tui.config.limits import Limits
from ddd_tui.runtime.log import LOGGER, log, log_crash
from ddd_tui.ssh.folder import ServerFolder
from ddd_tui.text import Translator

if TYPE_CHECKING:
    from ddd_tui.ssh.server import Setup

_SCREENS = ("ddd_tui.ui.screens", "ddd_tui.ui.coach")


def host(args: argparse.Namespace, say: Translator) -> None:
    # About old kinds of key that asyncssh still knows, and nothing that a host can act on.
    warnings.filterwarnings("ignore", category=CryptographyDeprecationWarning)
    from ddd_tui.ssh.server import Setup

    limits = Limits(**{limit.name: getattr(args, limit.name) for limit in fields(Limits)})
    where = (ServerFolder.of_user(), args.host, args.port, args.name)
    asyncio.run(_serve(Setup(*where, args.authorized_keys, args.workers, limits), say))


async def _serve(setup: "Setup", say: Translator) -> None:
    from ddd_tui.ssh.server import serving

    _start_log()
    _allow_many_files()
    _import_screens()
    stop = _stop_on_signals()
    async with serving(setup) as (venue, fingerprint):
        venue.collector.start()
        guest_list = venue.door.guest_list
        print(
            say("serve.listening", host=setup.host, port=venue.address.port),
            say("serve.join", command=venue.address.command()),
            say("serve.fingerprint", fingerprint=fingerprint),
            say("serve.private", path=guest_list.path) if guest_list else say("serve.public"),
            say("serve.folder", path=setup.folder.path),
            sep="\n",
            flush=True,
        )
        log("started", port=venue.address.port, shared_games=len(venue.hall.rooms))
        await stop.wait()
    log("stopped")


def _start_log() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%dT%H:%M:%S%z"))
    LOGGER.addHandler(handler)
    LOGGER.setLevel(logging.INFO)
    for library in ("asyncio", "asyncssh"):  # their warnings run to many lines, and quote data
        logging.getLogger(library).addHandler(logging.NullHandler())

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


def _import_screens() -> None:
    """At home they load when first chosen. Here that would hold everybody up."""
    for package in map(importlib.import_module, _SCREENS):
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)


def _stop_on_signals() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    if sys.platform != "win32":  # there Ctrl+C cancels the task, which says goodbye as well
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            if signal.getsignal(number) != signal.SIG_IGN or number != signal.SIGHUP:  # nohup
                loop.add_signal_handler(number, stop.set)
    return stop
