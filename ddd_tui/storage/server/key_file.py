"""The `authorized_keys` file, whose presence makes a server private."""

import json
import os
from pathlib import Path

from ddd_tui.bus.problems import ProblemError
from ddd_tui.runtime.log import log
from ddd_tui.storage.files import read_bytes
from ddd_tui.storage.server.folder import write_private

_FIRST_LINE = b"# This file makes the server private. Move the front ends' keys here.\n"


class KeyFile:
    """It need not be there yet unless it is `required`.

    Raises `ProblemError` if it cannot be read at the start.
    """

    def __init__(self, path: Path, *, required: bool = False) -> None:
        self.path = path
        self.private = required
        """It stays true once the file has been seen, so that losing it does not open the server."""
        self._readable = True
        self._read()

    @property
    def exists(self) -> bool:
        return os.path.lexists(self.path)

    def text(self) -> str:
        """As it is now. A file that cannot be read lets nobody in."""
        try:
            text, self._readable = self._read(), True
        except ProblemError:
            if self._readable:
                log("authorized-keys-unusable", path=self.path)
            text, self._readable = "", False
        return text

    def make_private(self) -> None:
        """By a file without keys, so that it lasts."""
        if not self.private:
            self.private = True
            log("made-private", path=self.path)
            try:
                write_private(self.path, _FIRST_LINE, replace=False)
            except ProblemError:
                log("authorized-keys-unwritable", path=self.path)

    def _read(self) -> str:
        self.private = self.private or self.exists
        data = read_bytes(self.path) if self.private else b""
        return data.decode(json.detect_encoding(data), errors="replace")  # PowerShell saves UTF-16
