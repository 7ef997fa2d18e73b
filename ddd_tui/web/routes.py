"""What each address answers, and the headers that go with every answer."""

from functools import partial

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from ddd_tui.runtime.log import log_crash
from ddd_tui.web import static_files
from ddd_tui.web.context import WebContext
from ddd_tui.web.fetching import serve_page
from ddd_tui.web.websocket import serve_websocket

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self' 'unsafe-inline'",  # the sheet comes with the page, to save two round trips
    "connect-src 'self'",
    "manifest-src 'self'",
    "img-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "Referrer-Policy": "no-referrer",
    "Server": "ddd-tui",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def application(context: WebContext) -> web.Application:
    app = web.Application(middlewares=[_log_crashes])
    app.router.add_get("/ws", partial(serve_websocket, context), allow_head=False)
    for path, file in static_files.by_path().items():
        app.router.add_get(path, file.serve)
    app.router.add_get("/{path:.*}", partial(serve_page, context))
    app.on_response_prepare.append(_add_headers)
    return app


@web.middleware
async def _log_crashes(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except (web.HTTPException, ConnectionError):
        raise
    except Exception as error:
        log_crash(error)
        raise web.HTTPInternalServerError from None


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    if not isinstance(response, web.WebSocketResponse):
        response.headers[hdrs.CONNECTION] = "close"  # see `WebConnection`
        response.force_close()
