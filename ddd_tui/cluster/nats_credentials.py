"""The password, files and TLS for a broker, from the variables that NATS's own tools use."""

import re
import ssl
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from cryptography import x509

from ddd_tui.bus.problems import ProblemError

_FROM_ENVIRONMENT = {"user": "NATS_USER", "password": "NATS_PASSWORD", "token": "NATS_TOKEN"}
_CREDS_PARTS = (rb"BEGIN NATS USER JWT.*\n[\w.-]+\n", rb"BEGIN USER NKEY SEED.*\nSUA[A-Z2-7]{55}\n")


def credentials(url: str, environ: Mapping[str, str]) -> dict[str, Any]:
    """As options of nats-py's `connect`. Raises `ProblemError` for a file that cannot be used."""
    options: dict[str, Any] = {
        option: environ[name] for option, name in _FROM_ENVIRONMENT.items() if environ.get(name)
    }
    authority, certificate = environ.get("NATS_CA"), environ.get("NATS_CERT")
    name = "NATS_CREDS"
    try:
        if path := environ.get(name):
            _check_creds(Path(path))
            options["user_credentials"] = path
        if authority or certificate or url.startswith("tls:"):
            name = "NATS_CA"
            options["tls"] = context = ssl.create_default_context(cafile=authority or None)
            if certificate:
                name = "NATS_CERT / NATS_KEY"
                # Without a password, OpenSSL would stop the server to ask for a locked key's.
                context.load_cert_chain(certificate, environ.get("NATS_KEY") or None, password="")
    except OSError as error:
        reason = error.strerror or error
        raise ProblemError("cluster.bad_file", name=name, reason=reason) from None
    return options


def tls_refusal(
    error: ssl.SSLError, broker: str, environ: Mapping[str, str]
) -> ProblemError | None:
    """Whose certificate was refused, and why. `None` if the connection only broke."""
    if isinstance(error, ssl.SSLEOFError | ssl.SSLZeroReturnError | ssl.SSLSyscallError):
        return None
    if isinstance(error, ssl.SSLCertVerificationError):
        reason = error.verify_message.rstrip(".")
        return ProblemError("cluster.untrusted_broker", broker=broker, reason=reason)
    reason = str(error.reason).lower().replace("_", " ")
    if not re.search("alert.*(certificate|unknown ca)", reason):
        return ProblemError("cluster.bad_tls", broker=broker, reason=reason)
    if not (path := environ.get("NATS_CERT")):
        return ProblemError("cluster.needs_certificate", broker=broker)
    with suppress(OSError, ValueError):  # a broker may say "bad certificate" whatever is wrong
        own = x509.load_pem_x509_certificate(Path(path).read_bytes())
        start, end = own.not_valid_before_utc, own.not_valid_after_utc
        if not start <= datetime.now(UTC) <= end:
            return ProblemError("cluster.certificate_expired", broker=broker, start=start, end=end)
    return ProblemError("cluster.certificate_refused", broker=broker, reason=reason)


def _check_creds(path: Path) -> None:
    """nats-py searches a file that has no JWT for ever, and crashes on one that has no seed."""
    content = path.read_bytes()
    if not all(re.search(part, content) for part in _CREDS_PARTS):
        raise ProblemError("cluster.bad_creds_file")
