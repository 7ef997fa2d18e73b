import pytest

from ddd_tui.arena.contest import Contest
from ddd_tui.arena.entrants import read_entrants
from ddd_tui.arena.referee import GameResult
from ddd_tui.arena.standings import Standings, wilson


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1)), (0, 0, (0, 1))],
)
def test_wilsons_interval(wins, games, interval):
    assert wilson(wins, games) == pytest.approx(interval, abs=1e-4)


def test_shares_leave_out_games_without_a_winner():
    standings = Standings(Contest(read_entrants("random,beginner"), 4, "a"))
    for game, winner in enumerate([0, 0, 1, None]):
        standings.add(GameResult(game, winner, [[game / 1000], []]))
    first, second = standings.seats
    assert (first.share, second.share, standings.undecided) == (2 / 3, 1 / 3, 1)
    assert (first.ms_median, first.ms_max, second.ms_max) == (1.5, 3, 0)
