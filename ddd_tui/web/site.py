"""Where a request really comes from, and whether it is meant for this server."""

import re
import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from aiohttp import hdrs, web

from ddd_tui.config.address import origin_of
from ddd_tui.runtime.addresses import Network, plain_address

_INTERNAL_NAME = re.compile(r"[^.]+|.+\.(internal|local)")


class Site:
    """The names under which browsers may reach the server, and the proxies in front of it."""

    def __init__(
        self, name: str, public_url: str | None, proxies: Sequence[Network], *, only_proxied: bool
    ) -> None:
        """`only_proxied` says that `name` does not lead to the server's own port."""
        self._name = f"[{name}]" if ":" in name else name
        self._public_url = public_url
        self._outer_url = public_url or (
            origin_of(f"https://{self._name}") if only_proxied else None
        )
        self._proxies = proxies
        computer = socket.gethostname()
        names = (name, "localhost", computer, f"{computer}.local")
        urls = (public_url, *(origin_of(f"http://{each}") for each in names))
        self._known_hosts = {urlsplit(url).hostname for url in urls if url}

    def url(self, port: int) -> str:
        """The address in invitations."""
        direct = f"http://{self._name}:{port}"
        return self._outer_url or origin_of(direct) or direct

    def is_proxy(self, address: str) -> bool:
        return any(ip_address(address) in network for network in self._proxies)

    def client_address(self, request: web.Request, peer: str) -> str:
        """Each proxy adds its own peer to the header. Anybody can write what stands before it."""
        address, forwarded = peer, _listed(request, hdrs.X_FORWARDED_FOR)
        while forwarded and self.is_proxy(address) and (earlier := _address_in(forwarded.pop())):
            address = earlier
        return address

    def origins(self, request: web.Request, peer: str) -> list[str]:
        """The sites that may be in the browser's address bar. Empty if it is not this server's.

        A proxy may have put its own `Host` in place of the browser's, so there can be several.
        """
        is_proxied = self.is_proxy(peer)
        hosts = _listed(request, hdrs.X_FORWARDED_HOST)[-1:] if is_proxied else []
        protocols = _listed(request, hdrs.X_FORWARDED_PROTO) if is_proxied else []
        scheme = "https" if protocols[-1:] == ["https"] else "http"
        hosts.append(request.headers.get(hdrs.HOST, ""))
        own = [origin for host in hosts if (origin := self._origin(scheme, host, is_proxied))]
        return [self._outer_url, *own] if own and self._outer_url else own

    def is_own_page(self, request: web.Request, peer: str) -> bool:
        """Whether a page of ours opens this WebSocket. Browsers always say which page does."""
        origin = request.headers.get(hdrs.ORIGIN)
        return bool(origin) and origin in (self._outer_url, *self.origins(request, peer))

    def _origin(self, scheme: str, host: str, is_proxied: bool) -> str | None:
        """`None` if that name is not this server's.

        Anybody can point a name of theirs at this server, and their page would then count as ours
        (DNS rebinding). So a name has to be known. A bare address cannot be pointed elsewhere.
        """
        if self._public_url and self._public_url == origin_of(f"https://{host}"):
            return self._public_url
        origin = origin_of(f"{scheme}://{host}")
        name = urlsplit(origin or "").hostname or ""
        if name in self._known_hosts or _is_address(name):
            return origin
        # What the proxy calls this server, such as an nginx upstream or a container's name.
        return self._outer_url if is_proxied and _INTERNAL_NAME.fullmatch(name) else None


def _listed(request: web.Request, header: str) -> list[str]:
    return ",".join(request.headers.getall(header, ())).replace(",", " ").split()


def _address_in(forwarded: str) -> str | None:
    """Some proxies add the port, as in `192.0.2.1:51234` or `[2001:db8::1]:51234`."""
    for text in (forwarded, re.sub(r":[0-9]+$", "", forwarded)):
        with suppress(ValueError):
            return plain_address(text.removeprefix("[").removesuffix("]"))
    return None


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
