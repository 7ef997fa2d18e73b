import json

import pytest

from ddd_tui.analysis import analyse
from ddd_tui.engine import read_position, read_record, write_position, write_record
from tests.support import moments
from tests.support.moments import HARD_PLACEMENT
from tests.support.program import FIRST_MOVE_BOT, python_bot, run

pytestmark = pytest.mark.usefixtures("no_workers")
GAME = moments.game_until(moments.won)


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "game.ddd").write_text(write_record(GAME))
    return path


def test_the_json_is_what_python_gives(file):
    ran = run("analyze", f" http://derby.example/position/{HARD_PLACEMENT.lower()} ", "--json")
    assert (ran.status, json.loads(ran.out)) == (0, analyse(read_position(HARD_PLACEMENT)))
    facts = json.loads(run("analyse", file, "--turn", 15, "--json").out)
    assert facts["position"] == write_position(GAME.until(14).position)
    assert {len(move["rolls"]) for move in facts["moves"]} == {36}


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["RBGYPO.010101"], 1, "six or seven fields"),
        (
            [HARD_PLACEMENT.replace("G1O4", "G1G4")],
            1,
            "In its roll: that would take a fourth green",
        ),
        (["RBGYPO.010101.12.x-x-x-0R1-0B1-0G1.RBG.R"], 1, "the game is over"),
        (["FILE"], 1, "Name a turn with --turn"),
        (["FILE", "--turn", 0], 1, "has no turn 0"),
        (["FILE", "--turn", GAME.position.turns + 1], 1, f"1 to {GAME.position.turns}"),
        (["FILE", "--turn", 7], 1, "only from round 3 on"),
        (["missing.ddd"], 1, "missing.ddd"),
        ([HARD_PLACEMENT, "--turn", 3], 2, "needs a FILE"),
        ([], 2, "needs a position's ID"),
    ],
)
def test_what_cannot_be_analysed_gets_a_sentence(file, arguments, status, words):
    ran = run("analyse", *(file if each == "FILE" else each for each in arguments), "--json")
    assert (ran.status, ran.out, words in ran.err) == (status, "", True)


def test_in_lines_it_tells_the_moves_the_table_and_the_id():
    ran = run("analyse", HARD_PLACEMENT, "--plain", typed=b"3\n1\n2\n\n1\n1\n1\nquit\n")
    told = (
        f"The position's ID: {HARD_PLACEMENT}",
        "1. O4 G1 @3: 50.7%",
        "Player 2 rolls red and purple.",
        "11 rolls (any 4): Blue is home, 0%.",
        "Player 2's chance of winning",
        "1. Let them fall",
        "Player 2 rolled",
    )
    assert (ran.status, ran.err) == (0, "")
    assert [*map(ran.out.index, told)] == sorted(map(ran.out.index, told))


def test_the_arena_grades_each_bot_and_its_mistakes_open_on_the_board():
    bots = f"exec:{FIRST_MOVE_BOT},expert"
    ran = run("arena", "--bots", bots, "--games", 6, "--seed", "a", "--grade", "--json")
    bot, expert = json.loads(ran.out)["seats"]
    assert (bot["accuracy"] < 50, expert["accuracy"], expert["mistakes"]) == (True, 100, [])
    losses = [each["loss"] for each in bot["mistakes"]]
    assert (len(losses), losses) == (5, sorted(losses, reverse=True))
    for each in bot["mistakes"]:
        chances = {
            m["move"]: m["chance"] for m in analyse(read_position(each["position"]))["moves"]
        }
        assert chances[each["best"]] - chances[each["played"]] == pytest.approx(
            each["loss"], abs=1e-4
        )
    table = run("arena", "--bots", bots, "--games", 6, "--seed", "a", "--grade").out
    assert f"ddd-tui analyse {bot['mistakes'][0]['position']}" in table


def test_a_bot_that_fails_is_named_and_its_game_goes_on_only_with_a_command(home, tmp_path):
    mark = tmp_path / "started"
    failing = python_bot(
        f"import json, sys\nopen({str(mark)!r}, 'a').write('x')\n"
        "for line in sys.stdin:\n r = json.loads(line)\n"
        " print(r['moves'][0] if r['round'] < 3 else 'oops', flush=True)"
    )
    ran = run("play", "--plain", "--level", f"exec:{failing}", typed=b"1\n" * 99)
    assert ran.status == 1
    assert all(words in ran.err for words in ('answered "oops"', "The game is saved"))
    (saved,) = (home / "games").glob("*.ddd")
    assert read_record(saved.read_text()).position.round == 3
    assert "The computer plays for the outside bot" in run("resume", "--plain").out
    assert mark.read_text() == "x"
    ran = run("resume", "--plain", "--level", f"exec:{FIRST_MOVE_BOT}", typed=b"1\n" * 300)
    assert (ran.status, read_record(saved.read_text()).position.finished) == (0, True)


def test_a_bot_that_cannot_start_begins_no_game(home):
    ran = run("play", "--plain", "--level", "exec:./no-such-bot")
    assert (ran.status, "cannot be started" in ran.err) == (1, True)
    assert not list(home.glob("games/*"))
