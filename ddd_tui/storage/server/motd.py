"""The message of the day: a file that the host may change at any time."""

from pathlib import Path

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.engine import RuleError
from ddd_tui.engine.decoding import numbered_lines
from ddd_tui.runtime.log import log
from ddd_tui.storage.files import read_bytes
from ddd_tui.text import Translator

MOST_LINES, LONGEST_LINE = 6, 200


class MessageOfTheDay:
    """The file is read again whenever it has changed. One that is no text is named in the log."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._stamp: object = None
        self._lines: tuple[str, ...] = ()

    def lines(self) -> tuple[str, ...]:
        """Those that are not empty, fit to show. The first is the club's name."""
        try:
            status = self._path.stat()
        except OSError:
            return ()
        if self._stamp != (stamp := (status.st_mtime_ns, status.st_size)):
            self._stamp, self._lines = stamp, self._read()
        return self._lines

    def _read(self) -> tuple[str, ...]:
        try:
            lines = numbered_lines(read_bytes(self._path))
        except (RuleError, ProblemError) as error:
            why = Problem.of(error) if isinstance(error, RuleError) else error.problem
            log("motd-unreadable", path=self._path, why=Translator().problem(why))
            return ()
        return tuple(line[:LONGEST_LINE] for _, line in lines[:MOST_LINES])
