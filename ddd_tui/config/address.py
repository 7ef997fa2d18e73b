"""Where players find a server."""

import re
from ipaddress import IPv6Address
from typing import NamedTuple

LONGEST_INVITATION = 400
"""Of a pasted text in which `code_in` is to look."""

_ORIGIN = re.compile(r"(https?)://([\w.-]+|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?/?")
_USUAL_PORTS = {"http": 80, "https": 443}
_CODE_IN_COMMAND = re.compile(r"\b(?:join|plain|link|slow|table)[\s/]+(\w{5}-?\w{5}|\w{5,6})\b")


class ServerAddress(NamedTuple):
    """The host and port in the commands that players are shown."""

    host: str
    port: int
    url: str | None = None
    """Where browsers are served, without a slash at its end."""

    def command(self, *words: str, terminal: bool = False) -> str:
        port = ("-p", str(self.port)) if self.port != 22 else ()
        return " ".join(("ssh", *(("-t",) if terminal else ()), *port, self.host, *words))

    def joining(self, code: str) -> str:
        return self.command("join", code, terminal=True)

    def link(self, *words: str) -> str | None:
        """The address for a browser that does what `command` does, if browsers are served."""
        return self.url and "/".join((self.url, *words))


def code_in(text: str) -> str:
    """The code in a line that holds a whole command or link, or else the text itself."""
    codes: list[str] = _CODE_IN_COMMAND.findall(text)
    return codes[-1] if codes else text.strip()


def origin_of(url: str) -> str | None:
    """A site's address as browsers spell it. `None` if it is none, or goes on with a path."""
    if not (found := _ORIGIN.fullmatch(url.lower())):
        return None
    scheme, host = found[1], found[2]
    port = int(found[3] or _USUAL_PORTS[scheme])
    try:
        host = f"[{IPv6Address(host[1:-1])}]" if "[" in host else host.encode("idna").decode()
    except ValueError:
        return None
    if not 0 < port < 1 << 16:
        return None
    return f"{scheme}://{host}" if port == _USUAL_PORTS[scheme] else f"{scheme}://{host}:{port}"
