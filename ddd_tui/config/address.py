"""Where players find a server."""

import re
from typing import NamedTuple

_CODE_IN_COMMAND = re.compile(r"\b(?:join|plain)[\s/]+(\w{5}(?:-?\w{5})?)\b")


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
    """The code in a line that holds a whole command or link to join with, or else the text itself."""
    codes: list[str] = _CODE_IN_COMMAND.findall(text)
    return codes[-1] if codes else text.strip()
