"""The page's scripts, pictures and style, held in memory."""

import gzip
import hashlib
import re
from functools import cache
from pathlib import Path

from aiohttp import hdrs, web
from markupsafe import Markup

from ddd_tui.config.settings import DEFAULT_THEME, THEMES
from ddd_tui.config.themes import read_theme

_FOLDER = Path(__file__).with_name("static")
# Not from `mimetypes`, which on Windows believes whatever the registry says.
_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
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
def style_sheet() -> Markup:
    """With the themes' colours, and without what only people read."""
    light = f"@media (prefers-color-scheme:light){{[data-theme=auto]{{{_tones('light')}}}}}"
    themes = (f"[data-theme={name}]{{{_tones(name)}}}" for name in THEMES)
    rules = (_FOLDER / "style.css").read_text(encoding="utf-8")
    rules = re.sub(r"\s*\n\s*", " ", re.sub(r"/\*.*?\*/", "", rules, flags=re.DOTALL))
    return Markup("".join((f"html{{{_tones(DEFAULT_THEME)}}}", light, *themes, rules)))


def _tones(name: str) -> str:
    theme = read_theme(name)
    tones = dict(theme["tones"])
    for colour, die in theme["dice"].items():
        tones |= {colour: die["face"], f"{colour}-pip": die["pip"]}
    scheme = "light" if tones["page"] > tones["text"] else "dark"
    return "".join(f"--{tone}:{value};" for tone, value in tones.items()) + f"color-scheme:{scheme}"


@cache
def _by_name() -> dict[str, StaticFile]:
    paths = (path for path in sorted(_FOLDER.rglob("*")) if path.suffix in _TYPES)
    return {path.relative_to(_FOLDER).as_posix(): StaticFile(path) for path in paths}
