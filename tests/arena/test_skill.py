import json

import pytest

from ai import levels
from ddd_tui.arena.contest import Contest
from ddd_tui.arena.entrants import read_entrants
from ddd_tui.arena.skill import skills
from tests.support.program import run

EXPERTS = ("arena", "--bots", "expert,expert", "--seed", "a", "--subtract-luck")


def test_the_same_dice_are_played_with_each_bot_starting():
    contest = Contest(read_entrants("random,random,random"), 6, "a", subtract_luck=True)
    openings = [contest.opening(game) for game in range(6)]
    assert [each.seed == openings[0].seed for each in openings] == [True] * 3 + [False] * 3
    assert [each.seating.lineup[0] for each in openings] == [0, 1, 2] * 2


def test_each_set_deals_the_colours_anew():
    contest = Contest(read_entrants(",".join(["random"] * 6)), 300, "a", subtract_luck=True)
    dealt = [contest.opening(game).seating.seats for game in range(contest.games)]
    assert len(set(dealt[:6])) == 1
    assert len({seats[0] for seats in dealt}) == 6


def test_a_set_of_games_is_one_sample():
    first, second = skills({3: (0.7, 0.3), 0: (0.9, 0.1), 1: (0.1, 0.9), 2: (0.7, 0.3)})
    assert first == pytest.approx((0.6, 0.6 - 0.196, 0.6 + 0.196), abs=1e-4)
    assert second.skill_share == pytest.approx(0.4)


def test_one_set_says_nothing():
    assert skills({0: (0.9, 0.1), 1: (0.3, 0.7)})[0] == pytest.approx((0.6, 0, 1))


def test_without_luck_perfect_players_are_level_after_a_few_games():
    facts = json.loads(run(*EXPERTS, "--games", 5, "--json").out)
    assert facts["games"] == 6
    for seat in facts["seats"]:
        assert 0.499 < seat["skill_low"] <= seat["skill_share"] <= seat["skill_high"] < 0.501


def test_without_luck_a_few_games_tell_the_better_bot():
    ran = run("arena", "--bots", "expert,random", "--seed", "a", "--games", 8, "--subtract-luck")
    heading, expert, *_ = ran.out.splitlines()
    assert "Without luck" in heading
    assert float(expert.split()[-4].rstrip("%")) > 50  # the low end of its interval


def test_luck_cannot_be_subtracted_without_the_experts_data(monkeypatch, tmp_path):
    monkeypatch.setattr(levels, "data_problem", lambda: tmp_path / "duel.bin")
    status, out, err = run(*EXPERTS)
    assert (status, out, err.count("duel.bin")) == (1, "", 1)
