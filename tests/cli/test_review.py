import json
import re

import pytest

from ddd_tui.engine import legal_moves, write_record
from tests.ai.games import DUEL, game
from tests.support import moments
from tests.support.games import short_game
from tests.support.moments import game_until
from tests.support.program import run


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.ddd"


def test_the_json_has_every_real_decision_and_each_seats_loss_and_luck(file):
    record = moments.game_until(moments.won)
    file.write_text(write_record(record))
    ran = run("review", file, "--json")
    review = json.loads(ran.out)
    assert (ran.status, ran.err, review["exact"]) == (0, "", True)

    choices = [(p, step) for p, step in record.history() if p.round > 1 and len(legal_moves(p)) > 1]
    listed = [(each["turn"], each["seat"], each["played"]) for each in review["decisions"]]
    assert listed == [(p.turns + 1, p.mover, str(step)) for p, step in choices]
    for (position, _), each in zip(choices, review["decisions"], strict=True):
        assert each["best"] in map(str, legal_moves(position))
        assert 0 <= each["loss"] <= 1

    winner, loser = review["seats"]
    assert winner["luck"] == pytest.approx(-loser["luck"], abs=1e-4)
    total = winner["start"] + winner["luck"] - winner["loss"] + loser["loss"]
    assert total == pytest.approx(1, abs=0.002)


def test_an_estimate_says_so_and_an_unfinished_game_is_reviewed_as_far_as_it_goes(file):
    file.write_text(write_record(moments.game_until(moments.placing, players=5)))
    ran = run("review", file)
    assert ran.status == 0
    assert "estimates" in ran.out
    assert ran.out.count("the dice and others' moves") == 5
    assert "unsure" not in ran.out


def test_a_game_without_turns_has_nothing_to_grade(file):
    file.write_text(short_game(0))
    assert json.loads(run("review", file, "--json").out)["decisions"] == []


@pytest.mark.parametrize("command", ["review", "replay", "resume"])
def test_a_bad_record_gets_the_same_message_as_from_check(file, command):
    file.write_text(short_game(6, "R: R1 R2 pass\n"))
    assert run(command, file) == run("check", file)
    assert run(command, file).status == 1


def test_a_roll_that_differs_from_the_seed_is_only_a_warning(file):
    file.write_text("seed: other\n" + short_game(15))
    ran = run("review", file, "--json")
    assert (ran.status, len(json.loads(ran.out)["seats"])) == (0, 2)
    assert "does not follow from the record's seed" in ran.err


def test_the_chance_that_nobody_wins_makes_up_the_hundred(tmp_path):
    path = tmp_path / "game.ddd"
    path.write_text(write_record(game_until(lambda p: p.round == 2, players=4, length=4)))
    starts = re.findall(r"(?m)^(.+): start ([0-9]+),", run("review", path).out)
    assert (starts[-1][0], sum(int(start) for _, start in starts)) == ("No winner", 100)


def test_without_a_file_it_takes_the_latest_game_and_gives_each_seats_accuracy(home):
    assert "no game to review" in run("review").err
    (home / "games").mkdir(parents=True)
    (home / "games" / "a.ddd").write_text(short_game(11))
    assert [seat["accuracy"] for seat in json.loads(run("review", "--json").out)["seats"]] == [
        None,
        None,
    ]
    (home / "games" / "a.ddd").write_text(write_record(game(DUEL, 1, 12, "expert")))
    assert [seat["accuracy"] for seat in json.loads(run("review", "--json").out)["seats"]] == [
        100,
        100,
    ]
    assert "accuracy 100 (Flawless)" in run("review").out
