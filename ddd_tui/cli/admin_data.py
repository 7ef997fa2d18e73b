"""`ddd-tui admin backup` and `results`. They read the database, so the server need not run."""

import csv
import io
from datetime import date, datetime
from pathlib import Path

from ddd_tui.cli.columns import columns, local_time
from ddd_tui.engine.notation import printable
from ddd_tui.storage.server import results, snapshots
from ddd_tui.storage.server.folder import ServerFolder
from ddd_tui.storage.server.results import FinishedGame
from ddd_tui.text import Translator

_CSV_TITLES = ("date", "players", "winner", "record")


def back_up(folder: ServerFolder, say: Translator, target: Path) -> list[str]:
    snapshots.back_up(folder.database, target)
    return [say("admin.backed_up", path=target)]


def list_results(
    folder: ServerFolder, say: Translator, since: date | None, *, as_csv: bool
) -> list[str]:
    # Not every system can convert a day from before 1970, and no game is that old.
    start = datetime(*since.timetuple()[:3]).timestamp() if since and since.year > 1970 else 0
    with snapshots.snapshot(folder.database) as sql:
        rows = [*map(_cells, results.since(sql, start))]
    if as_csv:
        return [",".join(_CSV_TITLES), *map(_csv_line, rows)]
    titles = [say(f"admin.column_{title}") for title in _CSV_TITLES]
    return [*columns([titles, *rows] if rows else []), say("admin.results", count=len(rows))]


def _cells(result: FinishedGame) -> tuple[str, ...]:
    names = ", ".join(map(printable, result.names))
    return local_time(result.ended), names, printable(result.winner_name or ""), result.record_id


def _csv_line(cells: tuple[str, ...]) -> str:
    when, players, winner, record = cells
    line = io.StringIO()
    # All quoted, since some spreadsheets also split at a semicolon.
    writer = csv.writer(line, lineterminator="", quoting=csv.QUOTE_ALL)
    writer.writerow((when, _as_text(players), _as_text(winner), record))
    return line.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet takes what begins with a sign or a digit for a formula, a number or a date."""
    is_safe = not cell or cell[0].isalpha() or cell[0] in "~("
    return cell if is_safe else f"'{cell}"
