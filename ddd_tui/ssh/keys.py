"""The host's key, and the list of keys that a private server lets in."""

import os
from pathlib import Path

import asyncssh

from ddd_tui.bus.problems import ProblemError
from ddd_tui.runtime.log import log
from ddd_tui.storage.files import read_bytes
from ddd_tui.storage.server.folder import write_private


def host_key(path: Path) -> asyncssh.SSHKey:
    """Made once. One that cannot be read is never replaced, since every client has pinned it."""
    if not os.path.lexists(path):
        write_private(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        return asyncssh.import_private_key(read_bytes(path))
    except ValueError:
        raise ProblemError("serve.bad_host_key", path=path) from None


class AuthorizedKeys:
    """An `authorized_keys` file. It is read again when it changes, and admits nobody if broken."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._text = read_bytes(path)
        self._keys: asyncssh.SSHAuthorizedKeys | None = self._parse()

    def admits(self, key: asyncssh.SSHKey, address: str) -> bool:
        try:
            if (text := read_bytes(self.path)) != self._text:
                self._text, self._keys = text, None
                self._keys = self._parse()
        except ProblemError:
            log("authorized-keys-unusable", path=self.path)
            return False
        return self._keys is not None and self._keys.validate(key, address, address) is not None

    def _parse(self) -> asyncssh.SSHAuthorizedKeys:
        try:
            return asyncssh.import_authorized_keys(self._text.decode("utf-8-sig", errors="replace"))
        except ValueError:
            raise ProblemError("serve.bad_authorized_keys", path=self.path) from None
