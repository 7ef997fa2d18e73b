"""Makes this process a server: its log, its signals, its limit on files and its metrics."""

import asyncio
import importlib
import logging
import signal
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from cryptography.utils import CryptographyDeprecationWarning

from ddd_tui.bots.workers import Workers
from ddd_tui.bus.problems import ProblemError
from ddd_tui.cli.server.context import RoleContext
from ddd_tui.cli.server.options import ServerOptions
from ddd_tui.hosting.ports import explained
from ddd_tui.runtime.log import LOGGER, log, log_crash
from ddd_tui.runtime.log_writer import LogWriter
from ddd_tui.text import Translator

_STANDARD_ERROR = 2


def run_server(options: ServerOptions, say: Translator) -> None:
    # About old kinds of key that asyncssh still knows, and nothing that a host can act on.
    warnings.filterwarnings("ignore", category=CryptographyDeprecationWarning)
    if sys.platform == "win32":
        asyncio.run(_serve(options, say))
    else:
        import uvloop

        uvloop.run(_serve(options, say))


async def _serve(options: ServerOptions, say: Translator) -> None:
    role = importlib.import_module(f"{__package__}.role_{options.role}")
    importlib.import_module("ddd_tui.bots.worker")  # now, and not while players wait
    _start_log()
    _allow_many_files()
    context = RoleContext(options, say, Workers(options.workers))
    _heed_signals(context)
    try:
        with _metrics(context):
            await role.run(context)
    finally:
        await context.workers.close()
    log("stopped")


@contextmanager
def _metrics(context: RoleContext) -> Iterator[None]:
    host, port = context.options.metrics_host, context.options.metrics_port
    if port is None:
        yield
        return
    from ddd_tui.metrics.endpoint import exposing
    from ddd_tui.metrics.measures import Measures

    context.measures = Measures()
    with ExitStack() as stack:
        with explained(host, port, "--metrics-port"):
            port = stack.enter_context(exposing(context.measures, host, port))
        log("metrics", host=host, port=port)
        stack.callback(asyncio.create_task(context.measures.sample()).cancel)
        yield


def _start_log() -> None:
    LOGGER.addHandler(LogWriter(_STANDARD_ERROR))
    LOGGER.setLevel(logging.INFO)
    # The libraries' warnings run to many lines, quote data, and would wait for standard error.
    logging.captureWarnings(True)
    logging.getLogger().addHandler(logging.NullHandler())
    asyncio.get_running_loop().set_exception_handler(log_stray)


def log_stray(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """For the error of a task or callback that nobody awaits."""
    error = context.get("exception")
    if not error or isinstance(error, ProblemError):  # a refusal, whose asker has gone
        return
    # nats-py's tasks end so if the broker goes while data is unsent. That loss has its own line.
    module = error.__traceback__ and error.__traceback__.tb_frame.f_globals.get("__name__")
    if not (isinstance(error, OSError) and module == "nats.aio.client"):
        log_crash(error)


def _allow_many_files() -> None:
    """Each connection is an open file, and the usual soft limit is as low as 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _heed_signals(context: RoleContext) -> None:
    loop = asyncio.get_running_loop()
    if sys.platform != "win32":  # there Ctrl+C cancels the task, which says goodbye as well
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            if signal.getsignal(number) != signal.SIG_IGN or number != signal.SIGHUP:  # nohup
                loop.add_signal_handler(number, context.stop.set)
        loop.add_signal_handler(signal.SIGUSR1, context.drain.set)
