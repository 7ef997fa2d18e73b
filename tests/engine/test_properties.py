from collections import Counter

import pytest

from ddd_tui.engine import Phase, read_record, write_record
from ddd_tui.engine.position import LENGTHS
from ddd_tui.engine.record import Record
from tests.support.games import SEATINGS, opening, random_game


@pytest.fixture(scope="module", params=SEATINGS)
def games(request):
    """One game of each length. `random_game` fails if one does not end."""
    seating = request.param
    return [random_game(opening(seating.rotated(n), n, f"s{n}"), n) for n in LENGTHS]


def test_every_game_ends_with_three_closed_lanes(games):
    for game in games:
        assert sum(lane.closed for lane in game.position.lanes) == len(game.position.places) == 3


def test_no_die_is_ever_lost_and_the_pool_never_runs_low(games):
    for game in games:
        order = game.seating.order
        for position, _ in game.history():
            if position.phase is Phase.TAKE:
                on_board = [die.colour for lane in position.lanes for die in lane.dice]
                assert Counter([*position.pool, *on_board]) == Counter(order * 3)
                assert len(position.pool) >= len(order)


def test_records_round_trip(games):
    for game in games:
        assert read_record(write_record(game).encode(), check_seed=True) == game


def test_a_record_round_trips_after_every_step_but_a_take(games):
    game = games[0]
    for done, (position, _) in enumerate(game.history()):
        if not (position.taken and position.phase is Phase.ROLL):
            part = Record(game.seating, game.players, game.length, game.steps[:done])
            assert read_record(write_record(part)) == part
