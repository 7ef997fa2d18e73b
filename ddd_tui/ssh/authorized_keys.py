"""The list of keys that a private server lets in."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ddd_tui.bus.member_requests import FetchKeys, KeysView
from ddd_tui.bus.transport import Transport
from ddd_tui.runtime.log import log
from ddd_tui.ssh.key_entry import EntryError, KeyEntry, read_entry
from ddd_tui.storage.server.key_file import KeyFile


class AuthorizedKeys:
    """The lobby's keys, as of the last `refresh`. Until the first, nobody is let in.

    If a front end has a file of its `own`, the lobby turns private, and those keys count here too.
    """

    def __init__(self, lobby: Transport, own: KeyFile | None = None) -> None:
        self.private = True
        self.entries: list[KeyEntry] = []
        self._lobby, self._own = lobby, own
        self._known = KeysView("", private=True)
        self._parsed = lru_cache(2)(lambda path, text: list(read_entries(path, text)))
        self._told_to_move = False

    async def refresh(self) -> None:
        """Take in any change. Raises `ProblemError` if the lobby is out of reach."""
        own = self._own if self._own and self._own.exists else None
        own_text, known = own.text() if own else "", self._known
        news = await self._lobby.request(FetchKeys(known.version, make_private=bool(own)))
        self._known = known = news or known
        self.private = known.private
        self.entries = self._parsed(known.path, known.text) if known.private else []
        if own and (str(own.path), own_text) != (known.path, known.text):  # else they share it
            self.entries = self.entries + self._parsed(str(own.path), own_text)
            if not self._told_to_move:
                self._told_to_move = True
                log("authorized-keys-on-front", path=own.path, move_to_lobby=known.path)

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


def read_entries(path: str, text: str) -> Iterator[KeyEntry]:
    """Each line that is skipped is logged."""
    count = 0
    for number, line in enumerate(map(str.strip, re.split(r"\r\n|\n|\r", text)), start=1):
        if line and not line.startswith("#"):
            try:
                yield read_entry(line)
                count += 1
            except EntryError as error:
                log("authorized-keys-skipped", path=path, line=number, why=error)
    log("authorized-keys-read", path=path, keys=count)
