"""The connections that have logged in, whether or not they have a session."""

from collections.abc import Callable

from ddd_tui.bus.identity import Identity
from ddd_tui.bus.problems import Problem
from ddd_tui.runtime.streams import Stream


class Logins:
    """Each is known for as long as it keeps its stream open."""

    def __init__(self) -> None:
        self._streams: dict[Stream[Problem], Identity] = {}

    def add(self, identity: Identity) -> Stream[Problem]:
        self._streams = {each: who for each, who in self._streams.items() if not each.closed}
        stream = Stream[Problem]()
        self._streams[stream] = identity
        return stream

    def identities(self) -> list[Identity]:
        return list(self._streams.values())

    def end(self, chosen: Callable[[Identity], bool], why: Problem) -> list[Identity]:
        """Tell these to hang up, and say who they were."""
        ended = []
        for stream, identity in self._streams.items():
            if not stream.closed and chosen(identity):
                stream.put(why)
                stream.close()
                ended.append(identity)
        return ended
