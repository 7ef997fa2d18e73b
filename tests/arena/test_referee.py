import pytest

from ddd_tui.arena.contest import Contest
from ddd_tui.arena.entrants import read_entrants
from ddd_tui.arena.referee import play_games
from ddd_tui.engine import Player, Roll, legal_moves
from ddd_tui.storage.files import load_record
from tests.support.games import SEATINGS
from tests.support.program import FIRST_MOVE_BOT


async def play(contest):
    results = [result async for result in play_games(contest, range(contest.games))]
    paths = sorted(contest.folder.iterdir())
    return results, [load_record(path, check_seed=True) for path in paths]


@pytest.mark.parametrize("seating", SEATINGS)
async def test_each_bot_takes_every_position_in_turn(seating, tmp_path):
    seats = range(seating.players)
    entrants = tuple(Player("random", f"Bot {seat}") for seat in seats)
    contest = Contest(entrants, len(seats), "a", len(seating.order), 4, "beginner", tmp_path)
    results, records = await play(contest)
    assert [result.winner for result in results] == [record.position.winner for record in records]
    for position in zip(*(record.seating.lineup for record in records), strict=True):
        assert sorted(position) == list(seats)
    assert records[-1].players == entrants + (Player("beginner"),) * len(seating.phantoms)
    assert len({record.seed for record in records}) == len(records)


async def test_an_outside_bot_is_sent_every_choice_from_round_one_on(tmp_path):
    entrants = read_entrants(f"exec:{FIRST_MOVE_BOT},random")
    results, records = await play(Contest(entrants, 2, "a", length=4, folder=tmp_path))
    for result, record in zip(results, records, strict=True):
        own = [at for at, step in record.history() if at.mover == 0 and not isinstance(step, Roll)]
        assert len(result.seconds[0]) == sum(len(legal_moves(at)) > 1 for at in own)
