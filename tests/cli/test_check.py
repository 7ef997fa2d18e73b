import json

import pytest

from ddd_tui.engine import write_record
from tests.support.games import SHORT_GAME, opening, random_game, short_game
from tests.support.program import run

SEEDED = random_game(opening())


@pytest.fixture
def check(tmp_path):
    def check(text, *flags):
        (tmp_path / "game.ddd").write_text(text)
        return run("check", tmp_path / "game.ddd", *flags)

    return check


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        (SHORT_GAME, {"turns": 15, "finished": True, "places": "RBR", "winner": 0}),
        (short_game(2, "G: G3 ?"), {"turns": 2, "finished": False, "places": "", "winner": None}),
    ],
    ids=["finished", "waiting"],
)
def test_json_says_how_the_game_stands(check, text, facts):
    assert json.loads(check(text, "--json").out) == facts | {"forfeits": []}


def test_a_forfeit_is_listed_and_leaves_the_result_on_the_board_alone(check):
    lines = "forfeit: 0 after 7, resigned\nforfeit: 1, I think\nforfeit: 5 after 1, absent\n"
    text = SHORT_GAME.replace("\n\n", f"\n{lines}\n")
    facts = json.loads(check(text, "--json").out)
    assert (facts["winner"], facts["forfeits"]) == (0, [0])
    assert "Anna forfeited. Bot wins!" in check(text).out


def test_sentences_say_how_the_game_stands(check):
    assert check(short_game(13, "B: O3 B1 ?")).out.splitlines() == [
        "The record is legal, and has 13 turns.",
        "The game is in round 3, and it is blue's turn (Bot).",
        "The roll B1 O3 is waiting to be placed.",
        "Red is first (Anna).",
        "Anna wins!",
        "The record has no seed, so its rolls cannot be checked.",
    ]


def test_a_seeded_record_is_checked_against_its_seed(check):
    out = check(write_record(SEEDED)).out
    assert "Every roll follows from the seed." in out
    assert SEEDED.seed.seal in out


def test_a_roll_that_is_not_the_seeds_fails(check):
    status, out, err = check(write_record(SEEDED).replace("seed: test", "seed: x"), "--json")
    assert (status, out) == (1, "")
    assert "the seed gives the roll" in err


def test_a_broken_rule_is_named_with_its_file_and_line(check, tmp_path):
    message = f"{tmp_path / 'game.ddd'}: line 8: the start space of lane 1 is taken.\n"
    assert check(short_game(1, "B: B2 @1")) == (1, "", message)
