"""The list of keys that a private server lets in."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from ddd_tui.bus.problems import ProblemError
from ddd_tui.runtime.log import log
from ddd_tui.ssh.key_entry import EntryError, KeyEntry, read_entry
from ddd_tui.storage.files import read_bytes


class AuthorizedKeys:
    """An `authorized_keys` file, which need not be there yet unless it is `required`.

    Raises `ProblemError` if it cannot be read at the start.
    """

    def __init__(self, path: Path, *, required: bool) -> None:
        self.path = path
        self.private = required
        """It stays true once the file has been seen, so that losing it does not open the server."""
        self.entries: list[KeyEntry] = []
        self._data: bytes | None = None
        self._read()

    def refresh(self) -> None:
        """Take in any change. A file that cannot be read lets nobody in."""
        try:
            self._read()
        except ProblemError:
            self._data, self.entries = None, []
            log("authorized-keys-unusable", path=self.path)

    def lists(self, fingerprint: str) -> bool:
        return any(entry.fingerprint == fingerprint for entry in self.entries)

    def admitting(self, fingerprint: str, address: str) -> KeyEntry | None:
        """The first entry that lets this key in from this address. A refusal is logged."""
        refusal: str | None = "not-listed"
        for entry in self.entries:
            if entry.fingerprint == fingerprint and not (refusal := entry.refusal(address)):
                return entry
        log("key-refused", address=address, key=fingerprint, why=refusal)
        return None

    def _read(self) -> None:
        self.private = self.private or os.path.lexists(self.path)
        if self.private and (data := read_bytes(self.path)) != self._data:
            self._data, self.entries = data, list(self._parse(data))
            log("authorized-keys-read", path=self.path, keys=len(self.entries))

    def _parse(self, data: bytes) -> Iterator[KeyEntry]:
        text = data.decode(json.detect_encoding(data), errors="replace")  # PowerShell saves UTF-16
        for number, line in enumerate(map(str.strip, re.split(r"\r\n|\n|\r", text)), start=1):
            if line and not line.startswith("#"):
                try:
                    yield read_entry(line)
                except EntryError as error:
                    log("authorized-keys-skipped", path=self.path, line=number, why=error)
