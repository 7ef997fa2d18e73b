"""Where players find a server."""

from typing import NamedTuple


class ServerAddress(NamedTuple):
    """The host and port in the commands that players are shown."""

    host: str
    port: int

    def command(self, *words: str, terminal: bool = False) -> str:
        port = ("-p", str(self.port)) if self.port != 22 else ()
        return " ".join(("ssh", *(("-t",) if terminal else ()), *port, self.host, *words))

    def joining(self, code: str) -> str:
        return self.command("join", code, terminal=True)
