import pytest

from ddd_tui.plain.console import Console
from ddd_tui.plain.lines import LONGEST_LINE


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        (b"1\r\n\nRG", ["1", "", "RG"]),
        (b"\xff1\n", ["\ufffd1"]),
        pytest.param(b"x" * 50_000 + b"\n2\n", ["x" * LONGEST_LINE, "2"], id="long"),
    ],
)
async def test_any_bytes_become_short_lines_and_then_the_end(typed, lines, tmp_path, monkeypatch):
    (tmp_path / "keys").write_bytes(typed)
    with (tmp_path / "keys").open() as keys:
        monkeypatch.setattr("sys.stdin", keys)
        console = Console()
        assert [await console.read() for _ in range(len(lines) + 1)] == [*lines, None]


async def test_a_closed_input_is_the_end(monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    assert await Console().read() is None
