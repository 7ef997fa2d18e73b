"""What the host has chosen for a server."""

from dataclasses import dataclass, field
from pathlib import Path

from ddd_tui.config.limits import Limits
from ddd_tui.runtime.addresses import Network
from ddd_tui.storage.server.folder import ServerFolder
from ddd_tui.storage.server.key_file import KeyFile


@dataclass(frozen=True)
class ServerOptions:
    folder: ServerFolder
    host: str
    port: int
    name: str | None = None
    """What players call the host, if not what it listens on."""
    authorized_keys: Path | None = None
    workers: int = 1
    limits: Limits = field(default_factory=Limits)
    web_port: int | None = None
    """Without one, browsers are not served."""
    web_host: str | None = None
    public_url: str | None = None
    trusted_proxies: tuple[Network, ...] = ()
    host_key: Path | None = None
    role: str = "all"
    nats: str = field(default="", repr=False)
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None

    def key_file(self) -> KeyFile:
        named = self.authorized_keys
        return KeyFile(named or self.folder.authorized_keys, required=named is not None)
