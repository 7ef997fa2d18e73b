"""The addresses on which a server listens for browsers."""

import socket
from ipaddress import ip_address

from ddd_tui.cli.server.options import ServerOptions


def web_hosts(options: ServerOptions) -> list[str]:
    """With a proxy on this computer, an open port would only be a way round its https."""
    proxies = options.trusted_proxies
    if options.web_host is not None:
        return [options.web_host]
    if not proxies or not all(proxy.is_loopback for proxy in proxies):
        return [options.host]
    versions = {proxy.version for proxy in proxies}
    ipv4 = options.host if is_loopback(options.host) and "." in options.host else "127.0.0.1"
    if 6 not in versions or not _has_ipv6():
        return [ipv4]
    return [ipv4, "::1"] if 4 in versions else ["::1"]


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _has_ipv6() -> bool:
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True
