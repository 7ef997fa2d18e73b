"""Who is seated with whom at a club night."""

from random import Random

import pytest

from ddd_tui.lobby.night.pairing import FreePlayer, in_order, seat


def free(*written):
    """Each is a letter, its points, its wait and its last game: `a 4 10 x`."""
    rows = (text.split() for text in written)
    return [FreePlayer(n, int(p), int(w), int(w) >= 5, game, 0) for n, p, w, game in rows]


def tables(players, seats=2, others_playing=True):
    found = seat(players, seats, others_playing)
    return sorted("".join(sorted(each.member for each in table)) for table in found)


def test_like_scores_sit_together_but_not_twice_running():
    assert tables(free("a 8 9 w", "b 0 9 x", "c 6 9 y", "d 2 9 z")) == ["ac", "bd"]
    assert tables(free("a 8 9 x", "b 0 9 y", "c 6 9 x", "d 2 9 y")) in (["ad", "bc"], ["ab", "cd"])


def test_two_who_have_just_met_wait_for_others_but_not_for_ever():
    assert tables(free("a 2 29 x", "b 0 29 x")) == []
    assert tables(free("a 2 30 x", "b 0 30 x")) == ["ab"]
    assert tables(free("a 2 5 x", "b 0 5 x"), others_playing=False) == ["ab"]
    assert tables(free("a 2 9 x", "b 0 9 x", "c 0 1 y"), others_playing=False) == []


def test_of_an_odd_number_the_last_to_be_free_waits_unless_that_makes_a_repeat():
    assert tables(free("a 0 40 x", "b 0 20 y", "c 0 6 z")) == ["ab"]
    assert tables(free("a 0 20 x", "b 0 20 x", "c 0 6 z")) in (["ac"], ["bc"])


@pytest.mark.parametrize(("waited", "expected"), [(14, []), (15, ["abc"])])
def test_a_smaller_table_starts_after_a_short_wait_but_nobody_sits_alone(waited, expected):
    assert tables(free(f"a 0 {waited} x", "b 0 6 y", "c 0 6 z"), seats=4) == expected
    assert tables(free("a 0 999 x"), seats=4, others_playing=False) == []


def test_the_first_move_goes_to_whoever_has_had_it_least():
    had_it, owed = (FreePlayer(n, 0, 9, True, None, share) for n, share in enumerate((0.5, -0.5)))
    assert all(in_order([had_it, owed], Random(seed))[0] is owed for seed in range(8))
