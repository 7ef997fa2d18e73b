"""Network addresses, as limits and bans count them."""

from ipaddress import ip_address, ip_network


def network_of(address: str) -> str:
    """The network that counts as one address: with IPv6, one customer has a whole /64."""
    ip = ip_address(address)
    return str(ip_network((ip.packed, 32 if ip.version == 4 else 64), strict=False))
