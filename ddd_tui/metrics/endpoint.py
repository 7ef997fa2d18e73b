"""Serves `/metrics` and `/healthz`, from threads, so that a stalled event loop can be seen."""

import socket
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import Thread
from wsgiref.simple_server import WSGIRequestHandler, make_server
from wsgiref.types import StartResponse, WSGIEnvironment

from prometheus_client import make_wsgi_app
from prometheus_client.exposition import ThreadingWSGIServer

from ddd_tui.metrics.measures import Measures

_PLAIN_TEXT = [("Content-Type", "text/plain")]


class _QuietHandler(WSGIRequestHandler):
    timeout = 10

    def log_message(self, *_: object) -> None:
        """The server's log has a format of its own, and a scrape is no event."""


@contextmanager
def exposing(measures: Measures, host: str, port: int) -> Iterator[int]:
    """Gives the port, which matters if 0 was asked for. Raises `OSError` if it cannot listen."""
    metrics = make_wsgi_app(measures.registry)

    def application(environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        if environ["PATH_INFO"] == "/metrics":
            return list(metrics(environ, respond))
        status = "200 OK" if measures.healthy else "503 Service Unavailable"
        status = status if environ["PATH_INFO"] == "/healthz" else "404 Not Found"
        respond(status, _PLAIN_TEXT.copy())
        return [f"{status}\n".encode()]

    class Server(ThreadingWSGIServer):
        address_family = socket.AF_INET6 if ":" in host else socket.AF_INET

        def handle_error(self, *_: object) -> None:
            """A scraper that hangs up is no fault of ours."""

    with make_server(host, port, application, Server, _QuietHandler) as server:
        Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()
