import subprocess
import sys
from collections import Counter

import pytest

from ai.levels import choose
from ddd_tui.engine import Colour, Phase, Seating
from tests.support.games import opening, random_game
from tests.support.program import ROOT


@pytest.mark.parametrize("level", ["heuristic", "expectimax"])
def test_no_colour_is_picked_on(level):
    """In a duel it makes no difference which of a rival's colours is taken."""
    taken = Counter()
    for number in range(12):
        for position, _ in random_game(opening(Seating.standard(2), 12, f"ties{number}")).history():
            if position.phase is Phase.TAKE and position.mover == 1 and position.round == 3:
                taken.update(choose(level, position).colours)
    assert taken[Colour.RED] < 1.5 * taken[Colour.PURPLE]


def test_the_coachs_answers_can_be_read_without_numpy():
    code = "import sys, ddd_tui.pages.chart; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0
