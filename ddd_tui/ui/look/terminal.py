"""What one player's terminal can show."""

import re
from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from ddd_tui.config.settings import Characters


class Depth(IntEnum):
    """How many colours there are."""

    NONE = 2
    BASIC = 16
    EXTENDED = 256
    TRUE = 2**24


class Terminal(NamedTuple):
    """A terminal's colours and characters."""

    depth: Depth = Depth.TRUE
    unicode: bool = True

    @classmethod
    def of(cls, environ: Mapping[str, str], encoding: str = "UTF-8") -> "Terminal":
        """From the player's environment, which for a remote player is not the process's own.

        `encoding` is for a locale whose name does not say, such as `en_IN`.
        """
        return cls(_depth(environ), _unicode(environ, encoding))

    def uses_unicode(self, chosen: Characters) -> bool:
        return {Characters.UNICODE: True, Characters.ASCII: False}.get(chosen, self.unicode)


def is_dumb(environ: Mapping[str, str]) -> bool:
    """Whether the terminal can only print lines, and so cannot show the board."""
    return environ.get("TERM", "").lower() == "dumb"


def _depth(environ: Mapping[str, str]) -> Depth:
    term = environ.get("TERM", "").lower()
    if environ.get("NO_COLOR") or term in ("vt100", "vt102", "vt220"):
        return Depth.NONE
    on_windows = environ.get("OS") == "Windows_NT"
    if environ.get("COLORTERM", "").lower() in ("truecolor", "24bit") or on_windows:
        return Depth.TRUE
    # xterm has had true colour since patch 331, but takes COLORTERM out of the environment.
    patch = re.fullmatch(r"XTerm\(([0-9]{1,5})\)", environ.get("XTERM_VERSION", ""))
    if patch and int(patch[1]) >= 331 and term == "xterm-256color":
        return Depth.TRUE
    if term.endswith(("direct", "kitty", "ghostty", "alacritty", "wezterm", "foot")):
        return Depth.TRUE
    return Depth.EXTENDED if "256" in term else Depth.BASIC


def _unicode(environ: Mapping[str, str], encoding: str) -> bool:
    # Windows and many SSH clients name no locale at all, and nearly all of them speak UTF-8.
    locale = environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG") or "UTF-8"
    says = "." in locale or locale.upper() in ("C", "POSIX", "UTF-8")
    return "utf8" in (locale if says else encoding).lower().replace("-", "")
