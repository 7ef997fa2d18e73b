"""Backs a server's database up and reads it, whether or not the server runs; and restores it."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ddd_tui.bus.problems import ProblemError
from ddd_tui.storage.files import cause_of, unwritable
from ddd_tui.storage.server import copies, migrations
from ddd_tui.storage.server import database_file as file
from ddd_tui.storage.server.folder import ServerFolder, drafting


def back_up(folder: ServerFolder, target: Path) -> None:
    """An earlier backup of that name is replaced, but no other kind of file is."""
    with _opened(database := folder.database) as sql:
        try:
            target = Path(os.path.realpath(target))
            if folder.has_use_for(target):
                raise ProblemError("backup.onto_itself", path=target)
            if target.exists() and not _is_replaceable(target):
                raise ProblemError("backup.other_file", path=target)
            copies.copy_whole(sql, target)
        except OSError as error:
            raise unwritable(target, error) from None
        except sqlite3.Error as error:
            cause = file.cause_of_failure(error)
            raise ProblemError("backup.failed", path=database, target=target, cause=cause) from None


def restore(folder: ServerFolder, backup: Path) -> Path | None:
    """Gives where the database that was there is kept, if there was one."""
    if not (release := folder.lock()):
        raise ProblemError("restore.running", path=folder.path)
    database, backup = folder.database, Path(os.path.realpath(backup))
    try:
        _check_backup(backup)
        with file.naming_failures(database), drafting(database) as draft:
            with _reading_backup(backup) as sql:
                copies.write_copy(sql, draft)
            kept = _keep_aside(database)
            for ending in ("-wal", "-shm", "-journal", "-token"):
                database.with_name(database.name + ending).unlink(missing_ok=True)
        return kept
    finally:
        release()


@contextmanager
def snapshot(database: Path) -> Iterator[sqlite3.Connection]:
    """For reading, in the present schema. An older one is migrated in a temporary copy."""
    with _opened(database) as sql, closing(sqlite3.connect("", isolation_level=None)) as copy:
        if outdated := migrations.schema_of(sql, database) < migrations.VERSION:
            sql.backup(copy)
            migrations.migrate(copy, database)
        current = copy if outdated else sql
        current.row_factory = sqlite3.Row
        yield current


@contextmanager
def _opened(database: Path) -> Iterator[sqlite3.Connection]:
    with file.naming_failures(database):
        if not database.exists():
            raise ProblemError("backup.no_database", path=database)
        file.check_log(database)
    try:
        with file.reading(database) as sql:
            yield sql
    except sqlite3.Error as error:
        raise file.failure(database, error) from None


def _is_replaceable(path: Path) -> bool:
    """An empty file will do, as `mktemp` makes one. Another server's database will not."""
    is_special = not (path.is_file() or path.is_dir())  # a folder is named as one when it is read
    if is_special or file.is_in_service(path) or file.has_log(path):
        return False
    with suppress(sqlite3.Error), file.reading(path, alone=True) as sql:
        return not path.stat().st_size or file.is_ours(sql)
    return False


@contextmanager
def _reading_backup(backup: Path) -> Iterator[sqlite3.Connection]:
    """With its log only if that is its own, as when a killed server's folder was copied."""
    with file.reading(
        backup, alone=file.has_foreign_log(backup) or not file.has_log(backup)
    ) as sql:
        yield sql


def _check_backup(backup: Path) -> None:
    try:
        backup.open("rb").close()  # SQLite would not say why it cannot
        with _reading_backup(backup) as sql:
            if not file.is_ours(sql):
                raise ProblemError("restore.no_backup", path=backup)
            migrations.check_tables(sql, migrations.schema_of(sql, backup))
            file.check_whole(sql)
    except OSError as error:
        raise ProblemError("file.unreadable", path=backup, cause=cause_of(error)) from None
    except sqlite3.Error as error:
        key = "restore.no_backup" if file.code_of(error) == "SQLITE_NOTADB" else "restore.damaged"
        raise ProblemError(key, path=backup, reason=error) from None


def _keep_aside(database: Path) -> Path | None:
    """As one file, like a backup. What is too damaged for that is kept as it lies."""
    kept = copies.name_before_restore(database)
    with suppress(ProblemError), _opened(database) as sql:
        copies.copy_whole(sql, kept)
        return kept
    pairs = [(file.log_of(database), file.log_of(kept)), (database, kept)]
    pairs = [(source, target) for source, target in pairs if source.exists()]
    for source, target in pairs:
        with drafting(target) as draft:
            shutil.copyfile(source, draft)
    return pairs[-1][1] if pairs else None
