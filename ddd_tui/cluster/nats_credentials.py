"""The password, files and TLS for a broker, from the variables that NATS's own tools use."""

import re
import ssl
from collections.abc import Mapping
from pathlib import Path
from typing import Any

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
                name = "NATS_CERT"
                context.load_cert_chain(certificate, environ.get("NATS_KEY") or None)
    except OSError as error:
        reason = error.strerror or error
        raise ProblemError("cluster.bad_file", name=name, reason=reason) from None
    return options


def _check_creds(path: Path) -> None:
    """nats-py searches a file that has no JWT for ever, and crashes on one that has no seed."""
    content = path.read_bytes()
    if not all(re.search(part, content) for part in _CREDS_PARTS):
        raise ProblemError("cluster.bad_creds_file")
