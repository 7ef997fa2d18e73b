"""`ddd-tui admin backup`, `restore` and `results`. They use the database, not the server."""

import csv
import io
import sys
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from itertools import islice
from pathlib import Path
from typing import Literal

from ddd_tui.bus.problems import ProblemError
from ddd_tui.cli.columns import columns, local_time
from ddd_tui.engine.notation import printable
from ddd_tui.storage.server import copies, nights, results, snapshots
from ddd_tui.storage.server.folder import ServerFolder
from ddd_tui.storage.server.nights import StoredNight
from ddd_tui.storage.server.results import FinishedGame
from ddd_tui.text import Translator

_TITLES = ("date", "players", "winner", "record")
_CSV_TITLES = (*_TITLES, "night", "rated", "forfeits")
_ROWS_ALIGNED_TOGETHER = 2000


def back_up(folder: ServerFolder, say: Translator, target: Path) -> list[str]:
    snapshots.back_up(folder, target)
    return [say("admin.backed_up", path=target)]


def restore(folder: ServerFolder, say: Translator, backup: Path) -> list[str]:
    kept = snapshots.restore(folder, backup)
    aside = [say("admin.kept_aside", path=kept, days=copies.KEPT_DAYS)] if kept else []
    return [say("admin.restored", path=backup), *aside]


def print_results(
    folder: ServerFolder,
    say: Translator,
    since: date | None,
    night: date | Literal[True] | None,
    *,
    as_csv: bool,
) -> None:
    """A `night` of `True` is the latest."""
    # Not every system can convert a day from before 1970, and no game is that old.
    start = datetime(*since.timetuple()[:3]).timestamp() if since and since.year > 1970 else 0
    with snapshots.snapshot(folder.database) as sql:
        games = results.since(
            sql, start, _nights_meant(nights.begun(sql), night) if night else None
        )
        if as_csv:
            _print_csv(games, {each.id: _night_name(each) for each in nights.begun(sql)})
        else:
            _print_table(games, say)


def _nights_meant(begun: Sequence[StoredNight], day: date | Literal[True]) -> list[int]:
    if not begun:
        raise ProblemError("night.none")
    if day is True:
        return [begun[0].id]
    if that_day := [each.id for each in begun if date.fromtimestamp(each.starts) == day]:
        return that_day
    raise ProblemError("admin.no_night_on", date=day)


def _night_name(night: nights.StoredNight) -> str:
    return _as_text(printable(night.name)) or local_time(night.starts)


def _print_table(games: Iterator[FinishedGame], say: Translator) -> None:
    titles, count = [[say(f"admin.column_{title}") for title in _TITLES]], 0
    while rows := [*map(_cells, islice(games, _ROWS_ALIGNED_TOGETHER))]:
        print(*columns([*titles, *rows]), sep="\n")
        titles, count = [], count + len(rows)
    print(say("admin.results", count=count))


def _print_csv(games: Iterator[FinishedGame], night_names: dict[int, str]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    print("\N{BYTE ORDER MARK}" + ",".join(_CSV_TITLES))  # or Excel would guess another encoding
    # All quoted, since some spreadsheets also split at a semicolon.
    writer = csv.writer(sys.stdout, lineterminator="\n", quoting=csv.QUOTE_ALL)
    for game in games:
        when, players, winner, record = _cells(game)
        night, rated = night_names.get(game.night or 0, ""), "yes" if game.rated else "no"
        forfeits = _as_text(
            ", ".join(printable(game.names[seat]) for seat in sorted(game.forfeits))
        )
        writer.writerow((when, _as_text(players), _as_text(winner), record, night, rated, forfeits))


def _cells(result: FinishedGame) -> tuple[str, ...]:
    names = ", ".join(map(printable, result.names))
    return local_time(result.ended), names, printable(result.winner_name or ""), result.record_id


def _as_text(cell: str) -> str:
    """A spreadsheet takes what begins with a sign or a digit for a formula, a number or a date."""
    is_safe = not cell or cell[0].isalpha() or cell[0] in "~("
    return cell if is_safe else f"'{cell}"
