"""Network addresses, as limits and bans count them."""

from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

Network = IPv4Network | IPv6Network


def plain_address(address: str) -> str:
    """Without an IPv6 zone, and as IPv4 if it is that in IPv6's form, like `::ffff:192.0.2.1`."""
    ip = ip_address(address.partition("%")[0])
    return str(ip.ipv4_mapped or ip) if isinstance(ip, IPv6Address) else str(ip)


def plain_network(text: str) -> Network:
    """The same for a network, such as `::ffff:192.0.2.0/120`."""
    network = ip_network(text, strict=False)
    first = ip_address(plain_address(str(network.network_address)))
    return ip_network((first, network.prefixlen - network.max_prefixlen + first.max_prefixlen))


def network_of(address: str) -> str:
    """The network that counts as one address: with IPv6, one customer has a whole /64."""
    ip = ip_address(plain_address(address))
    return str(ip_network((ip, 32 if ip.version == 4 else 64), strict=False))
