import json

import pytest

from ai.hints import rated
from ai.levels import choose
from ddd_tui.engine import Phase, read_record
from tests.support.program import run


@pytest.mark.parametrize("day", ["2027-01-04", "2028-02-29"])
def test_a_days_five_are_clear_and_trouble_the_tutorial(day):
    printed = json.loads(run("puzzles", "--date", day, "--json").out)
    assert (printed["date"], len(printed["puzzles"])) == (day, 5)
    phases, wrong = set(), []
    for puzzle in printed["puzzles"]:
        record = read_record(puzzle["record"])
        position = record.position
        assert (record.seed, record.length, record.seating.players) == (None, 12, 2)
        chances = {str(move): chance for move, chance in rated(position)}
        right = [chances.pop(move) for move in puzzle["best"]]
        assert max(right) - min(right) < 1e-6
        assert min(right) - max(chances.values()) == pytest.approx(puzzle["margin"])
        assert puzzle["margin"] >= 0.02
        phases.add(position.phase)
        wrong.append([str(choose(bot, position)) in chances for bot in ("ladder4", "heuristic")])
    assert phases == {Phase.TAKE, Phase.PLACE}
    assert sum(ladder4 for ladder4, _ in wrong) >= 3
    assert wrong[-1][1]


@pytest.mark.parametrize("day", ["2027-02-30", "tomorrow", "04/01/2027", ""])
def test_a_date_that_is_none_is_refused(day):
    ran = run("puzzles", "--date", day, "--json")
    assert ran.status == 2
    assert "Write it as YYYY-MM-DD" in ran.err
