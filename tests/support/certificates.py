"""A certificate for tests of TLS, which is its own authority."""

from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

NAME = "derby.example.org"
PEM = serialization.Encoding.PEM


def self_signed(folder, *, days=1, address="127.0.0.1"):
    """For `NAME` and `address`, with `days` left. Gives the paths of it and of its key."""
    folder.mkdir(exist_ok=True)
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string(f"CN={NAME}")
    hosts = [x509.DNSName(NAME), x509.IPAddress(ip_address(address))]
    start, end = now - timedelta(9), now + timedelta(days)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, start, end)
    builder = builder.add_extension(x509.SubjectAlternativeName(hosts), False)
    paths = folder / "fullchain.pem", folder / "privkey.pem"
    paths[0].write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(PEM))
    unencrypted = (serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    paths[1].write_bytes(key.private_bytes(PEM, *unencrypted))
    return paths
