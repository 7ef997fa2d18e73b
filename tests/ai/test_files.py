"""Data files are checked before use, and the expert plays on without them."""

import pytest

from ai import files
from ai.levels import choose, data_problem
from ddd_tui.engine import Phase
from tests.ai.games import DUEL, positions

DAMAGE = {
    "missing": lambda path: path.unlink(),
    "empty": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-1]),
    "one byte wrong": lambda path: path.write_bytes(path.read_bytes().replace(b"umb", b"umc")),
    "newer": lambda path: path.write_bytes(path.read_bytes().replace(b"format 1", b"format 2")),
}


@pytest.fixture
def table(tmp_path, monkeypatch):
    path = tmp_path / "duel.bin"
    files.write(path, b"numbers")
    monkeypatch.setattr(files, "DUEL", path)
    files.problem.cache_clear()
    yield path
    files.problem.cache_clear()


def test_what_is_written_is_read(table):
    assert files.read(table) == b"numbers"
    assert data_problem() is None


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_named(table, damage):
    DAMAGE[damage](table)
    assert data_problem() == table


def test_without_its_data_the_expert_plays_as_expectimax(table):
    table.unlink()
    for position in list(positions(DUEL, 7, Phase.TAKE, Phase.PLACE))[::8]:
        assert choose("expert", position) == choose("expectimax", position)


def test_the_shipped_data_is_at_most_20_mb():
    assert sum(path.stat().st_size for path in files.FOLDER.iterdir()) <= 20_000_000
