"""The folder of saved games: which there are, and which is the one to continue."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.saves import GameList, PastGame, Saved, SavedGames
from ddd_tui.engine import Colour, Record, RuleError, read_record
from ddd_tui.engine.extras import began, match_before, match_id
from ddd_tui.runtime.recency import recency
from ddd_tui.storage.files import load_record, read_bytes, unwritable, write_whole
from ddd_tui.storage.folders import Folders
from ddd_tui.storage.locks import is_locked, is_locked_elsewhere

FIRST_PAGE, LATER_PAGES = 30, 1000
_LAST_GAME_FORMAT = 1
# A finished game as the program writes it, which can be listed without being played through.
_FINISHED = re.compile(rb"((?:.+\n)+)\n((?:[RGBYPO]: .+\n)+)result: ([RGBYPO]{3})\n")


class SavesFolder:
    """A file that cannot be read is named once, and left as it is."""

    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self._named: set[Path] = set()

    def page(self, start: int, most: int | None = None) -> GameList:
        paths, problems = self._paths(), list[Problem]()
        end = start + (most or (LATER_PAGES if start else FIRST_PAGE))
        # A file that somebody has just edited is among the first, so those are played through.
        games = tuple(self._read(paths[start:end], problems, trusting=start > 0))
        return GameList(games, tuple(problems), end if end < len(paths) else None)

    def to_continue(self) -> SavedGames:
        """The latest game that is unfinished, or after which a match has another to come."""
        problems: list[Problem] = []
        found: Path | None = None
        for game in self._can_go_on(problems):
            path = Path(game.key)
            if not is_locked_elsewhere(self._folders.lock_of(path)):
                found = path
                break
            found = found or path  # one that another window is playing is the last resort
        games = (replace(open_saved(found), wants_next=True),) if found else ()
        return SavedGames(games, tuple(problems))

    def delete(self, path: Path) -> None:
        if is_locked(self._folders.lock_of(path)):
            raise ProblemError("past.in_use")
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise unwritable(path.parent, error) from None

    def _can_go_on(self, problems: list[Problem]) -> Iterator[PastGame]:
        paths, last = self._paths(), _last_game(self._folders)
        if (at := next((n for n, path in enumerate(paths) if path.name == last), 0)) > 0:
            list(self._read(paths[: min(at, FIRST_PAGE)], problems))  # to name a damaged newer one
            paths.insert(0, paths.pop(at))
        matches_seen: set[str | None] = set()
        for game in self._read(filter(_may_go_on, paths), problems):
            match = match_id(game.header)
            # Version 1.0 wrote no match-id, so only its very last game is known to have no sequel.
            is_latest = game.key == str(paths[0]) if match is None else match not in matches_seen
            matches_seen.add(match)
            match_waits = game.finished and is_latest and game.match.goes_on
            if not game.finished or (match_waits and not self._has_sequel(game, paths)):
                yield game

    def _has_sequel(self, game: PastGame, paths: Iterable[Path]) -> bool:
        """Files' times can mislead, as after copying, but a match's score only ever rises."""
        match, wins = match_id(game.header), sum(match_before(game.header).wins)
        if match is None:
            return False
        others = (path for path in paths if f": {match}".encode() in _bytes_of(path))
        return any(
            match_id(other.header) == match and sum(match_before(other.header).wins) > wins
            for other in self._read(others, [])
        )

    def _paths(self) -> list[Path]:
        """The latest first. A hidden file is no game: a Mac puts `._name` beside each file."""
        try:
            paths = self._folders.games.glob("[!.]*.ddd")
            return sorted(paths, key=lambda path: recency(_modified(path)), reverse=True)
        except OSError:
            return []

    def _read(
        self, paths: Iterable[Path], problems: list[Problem], *, trusting: bool = True
    ) -> Iterator[PastGame]:
        for path in paths:
            try:
                yield (trusting and _finished_game(path)) or PastGame.of(open_saved(path))
            except ProblemError as error:
                if path not in self._named:
                    self._named.add(path)
                    problems.append(Problem("file.left_alone", {"cause": error.problem}))


def open_saved(path: Path) -> Saved:
    return _saved(path, load_record(path))


def note_last_game(folders: Folders, path: Path) -> None:
    """Remember which game was at the table last. The files' times depend on the clock."""
    with suppress(ProblemError):  # then their times will do
        text = json.dumps({"format": _LAST_GAME_FORMAT, "game": path.name})
        write_whole(folders.last_game, text + "\n")


def _last_game(folders: Folders) -> object:
    with suppress(ValueError, TypeError, KeyError):
        return json.loads(_bytes_of(folders.last_game))["game"]
    return None


def _saved(path: Path, record: Record) -> Saved:
    people = [seat for seat, player in enumerate(record.players) if player.human]
    seat = people[0] if len(people) == 1 else None
    return Saved(str(path), record, began(record) or _modified(path), seat)


def _finished_game(path: Path) -> PastGame | None:
    if parts := _FINISHED.fullmatch(read_bytes(path)):
        with suppress(RuleError):
            game = PastGame.of(_saved(path, read_record(parts[1])))
            places = tuple(map(Colour, parts[3].decode()))
            return replace(game, turns=parts[2].count(b"\n"), places=places, begun=True)
    return None


def _may_go_on(path: Path) -> bool:
    """Spares reading the header of every single game that is over."""
    text = _bytes_of(path)
    return b"\nresult:" not in text[-16:] or b"\nmatch: to " in text


def _bytes_of(path: Path) -> bytes:
    try:
        return read_bytes(path)
    except ProblemError:
        return b""


def _modified(path: Path) -> datetime:
    try:
        return datetime.fromtimestamp(path.stat().st_mtime)
    except (OSError, ValueError, OverflowError):
        return datetime(1970, 1, 2)
