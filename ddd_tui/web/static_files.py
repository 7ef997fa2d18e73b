"""The page's scripts, styles and pictures, held in memory."""

import gzip
import hashlib
from functools import cache
from pathlib import Path

from aiohttp import hdrs, web

_FOLDER = Path(__file__).with_name("static")
# Not from `mimetypes`, which on Windows believes whatever the registry says.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".txt": "text/plain; charset=utf-8",
    ".woff": "font/woff",
}


class StaticFile:
    def __init__(self, path: Path) -> None:
        self.body = path.read_bytes()
        self._compressed = gzip.compress(self.body, 6)
        self._type = _TYPES[path.suffix]

    async def serve(self, request: web.Request) -> web.Response:
        headers = {
            "Cache-Control": "public, max-age=31536000, immutable",
            "Content-Type": self._type,
            "Vary": "Accept-Encoding",
        }
        if "gzip" not in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
            return web.Response(body=self.body, headers=headers)
        return web.Response(body=self._compressed, headers=headers | {"Content-Encoding": "gzip"})


def by_path() -> dict[str, StaticFile]:
    return {f"{prefix()}/{name}": file for name, file in _by_name().items()}


@cache
def prefix() -> str:
    """It changes with the files, so a browser may keep them for ever and is never out of date."""
    digest = hashlib.sha256(b"".join(file.body for file in _by_name().values()))
    return f"/static/{digest.hexdigest()[:10]}"


@cache
def _by_name() -> dict[str, StaticFile]:
    paths = (path for path in sorted(_FOLDER.rglob("*")) if path.suffix in _TYPES)
    return {path.relative_to(_FOLDER).as_posix(): StaticFile(path) for path in paths}
