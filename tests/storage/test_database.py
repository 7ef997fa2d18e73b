"""How the server's database commits: synced, in groups, and each write whole or not at all."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from ddd_tui.bus.problems import ProblemError
from ddd_tui.storage.server.database import Database
from ddd_tui.text import Translator


@pytest.fixture
async def database(tmp_path):
    with closing(Database(tmp_path / "server.sqlite3")) as opened:
        yield opened


def ban(sql, target, *, then_refuse=False):
    sql.execute("INSERT INTO bans (target) VALUES (?)", (target,))
    if then_refuse:
        raise ProblemError("admin.nobody")


def banned(database):
    with closing(sqlite3.connect(database.path)) as sql:
        return [row[0] for row in sql.execute("SELECT target FROM bans ORDER BY 1")]


async def test_writes_that_wait_together_share_one_synced_commit(database):
    statements = []
    await database.write(lambda sql: sql.set_trace_callback(statements.append))
    statements.clear()
    await asyncio.gather(*(database.write_one(ban, str(number)) for number in range(50)))
    assert (statements.count("COMMIT"), len(banned(database))) == (1, 50)
    assert await database.write(lambda sql: sql.execute("PRAGMA synchronous").fetchone()[0]) == 2


async def test_a_write_that_fails_takes_none_of_its_group_with_it(database):
    outcomes = await asyncio.gather(
        database.write(ban, "a"),
        database.write(ban, "b", then_refuse=True),
        database.write_one(ban, "a"),
        database.write(ban, "c"),
        return_exceptions=True,
    )
    keys = [each and each.problem.key for each in outcomes]
    assert (keys, banned(database)) == ([None, "admin.nobody", "store.failed", None], ["a", "c"])


async def test_on_a_full_disk_only_what_is_stored_is_said_to_be_and_the_cause_is_named(database):
    await database.write(lambda sql: sql.execute("PRAGMA max_page_count = 1").fetchall())
    targets = ["a", "b" * 1_000_000, "c"]
    writes = (database.write_one(ban, target) for target in targets)
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert banned(database) == [t for t, error in zip(targets, outcomes, strict=True) if not error]
    told = Translator().problem(database.for_host(outcomes[1]).problem)
    assert ("the disk is full" in told, "restore" in told) == (True, False)
