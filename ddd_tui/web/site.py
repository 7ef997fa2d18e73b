"""Where a request really comes from, and whether it is meant for this server."""

import socket
from collections.abc import Sequence
from ipaddress import ip_address
from urllib.parse import urlsplit

from aiohttp import hdrs, web

from ddd_tui.config.address import origin_of
from ddd_tui.runtime.addresses import Network, plain_address


class Site:
    """The names under which browsers may reach the server, and the proxies in front of it."""

    def __init__(self, name: str, public_url: str | None, proxies: Sequence[Network]) -> None:
        self._name = f"[{name}]" if ":" in name else name
        self._public_url = public_url
        self._proxies = proxies
        computer = socket.gethostname()
        names = (name, "localhost", computer, f"{computer}.local")
        urls = (public_url, *(origin_of(f"http://{each}") for each in names))
        self._known_hosts = {urlsplit(url).hostname for url in urls if url}

    def url(self, port: int) -> str:
        """The address in invitations."""
        direct = f"http://{self._name}:{port}"
        return self._public_url or origin_of(direct) or direct

    def is_proxy(self, address: str) -> bool:
        return any(ip_address(address) in network for network in self._proxies)

    def client_address(self, request: web.Request, peer: str) -> str:
        """Each proxy adds its own peer to the header. Anybody can write what stands before it."""
        address, forwarded = peer, _listed(request, hdrs.X_FORWARDED_FOR)
        while forwarded and self.is_proxy(address):
            try:
                address = plain_address(forwarded.pop())
            except ValueError:
                break
        return address

    def own_origin(self, request: web.Request, peer: str) -> str | None:
        """The site that the browser asked for, or `None` if that name is not this server's.

        Anybody can point a name of theirs at this server, and their page would then count as ours
        (DNS rebinding). So a name has to be known. A bare address cannot be pointed elsewhere.
        """
        host = request.headers.get(hdrs.HOST, "")
        if self._public_url and self._public_url == origin_of(f"https://{host}"):
            return self._public_url
        protocols = _listed(request, hdrs.X_FORWARDED_PROTO) if self.is_proxy(peer) else []
        scheme = "https" if protocols[-1:] == ["https"] else "http"
        origin = origin_of(f"{scheme}://{host}")
        name = urlsplit(origin).hostname if origin else None
        return origin if name and (name in self._known_hosts or _is_address(name)) else None

    def is_own_page(self, request: web.Request, peer: str) -> bool:
        """Whether a page of ours opens this WebSocket. Browsers always say which page does."""
        origin = request.headers.get(hdrs.ORIGIN)
        return bool(origin) and origin in (self._public_url, self.own_origin(request, peer))


def _listed(request: web.Request, header: str) -> list[str]:
    return [item.strip() for line in request.headers.getall(header, ()) for item in line.split(",")]


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
