"""Tells one browser from another, by a random token in a cookie."""

import hashlib
import re
import secrets

from aiohttp import hdrs, web

from ddd_tui.bus.identity import BROWSER_PREFIX, Identity

_COOKIE = "ddd-device"
# Browsers take a cookie of such a name only over https, and from no neighbouring subdomain.
_SECURE_COOKIE = f"__Host-{_COOKIE}"
_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow
_TOKEN = re.compile(r"[0-9a-f]{64}")

# A mark in the User-Agent header, and its word. The first counts: browsers also name their kin.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser/": "Samsung Internet",
    "Firefox/": "Firefox",
    "FxiOS/": "Firefox",
    "Chrome/": "Chrome",
    "CriOS/": "Chrome",
    "Safari/": "Safari",
}
_SYSTEMS = {
    "Android": "Android",
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Windows": "Windows",
    "CrOS": "ChromeOS",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def renew_cookie(request: web.Request, response: web.Response, origin: str) -> None:
    """Give the browser a token for `origin` if it has none, and otherwise more time with it.

    http and https never share a token, since anybody on the way can read the one for http.
    """
    name = _cookie_name(origin)
    response.set_cookie(
        name,
        _token(request, name) or secrets.token_hex(32),
        max_age=_COOKIE_SECONDS,
        secure=name == _SECURE_COOKIE,
        httponly=True,
        samesite="Lax",
    )


def identify(request: web.Request, address: str, origin: str) -> Identity | None:
    """`None` if the browser keeps no cookie. Only the token's hash goes any further."""
    if not (token := _token(request, _cookie_name(origin))):
        return None
    device = f"{BROWSER_PREFIX}{hashlib.sha256(token.encode()).hexdigest()}"
    return Identity(address, device=device, login="", label=_label(request))


def identify_or_invent(request: web.Request, address: str, origins: list[str]) -> Identity:
    """For a plain request. A browser that has no token yet is nobody's device."""
    known = (identify(request, address, origin) for origin in origins)
    return next(filter(None, known), Identity(address, BROWSER_PREFIX))


def _label(request: web.Request) -> str:
    """Such as "Firefox, Android", for a list of devices. It is made of our own words alone."""
    agent = request.headers.get(hdrs.USER_AGENT, "")
    words = (
        next((word for mark, word in known.items() if mark in agent), None)
        for known in (_BROWSERS, _SYSTEMS)
    )
    return ", ".join(filter(None, words))


def _cookie_name(origin: str) -> str:
    return _SECURE_COOKIE if origin.startswith("https:") else _COOKIE


def _token(request: web.Request, name: str) -> str | None:
    token = request.cookies.get(name, "")
    return token if _TOKEN.fullmatch(token) else None
