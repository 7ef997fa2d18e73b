"""Browsers that have not played yet. Nothing is stored of them, but a reload finds them again."""

from collections import OrderedDict
from itertools import count

from ddd_tui.storage.server.members import Member

_REMEMBERED = 4096


class Newcomers:
    """By device. Past a fixed number, the one that has been quiet longest is forgotten."""

    def __init__(self) -> None:
        self._known: OrderedDict[str, tuple[Member, str | None]] = OrderedDict()
        self._ids = count(-1, -1)

    def member(self, device: str) -> Member:
        """One who is new has an empty name."""
        if device not in self._known:
            self.keep(device, Member(next(self._ids), "", guest=False))
        return self._known[device][0]

    def settings(self, device: str) -> str | None:
        """As they would be stored."""
        return self._known[device][1] if device in self._known else None

    def keep(self, device: str, member: Member, settings: str | None = None) -> None:
        self._known[device] = (member, settings or self.settings(device))
        self._known.move_to_end(device)
        if len(self._known) > _REMEMBERED:
            self._known.popitem(last=False)

    def forget(self, device: str) -> None:
        self._known.pop(device, None)
