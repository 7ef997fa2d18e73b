"""What is said at the end of a game, on the podium and in the line mode."""

from dataclasses import replace

import pytest

from ai.findings import Account, Decision, Review
from ddd_tui.bus.problems import Problem
from ddd_tui.bus.view import View
from ddd_tui.engine import legal_moves
from ddd_tui.text import Translator
from ddd_tui.text.debrief import debrief_lines
from ddd_tui.text.narrator import Narrator
from ddd_tui.training.debrief import Debrief
from ddd_tui.training.ladder import Rung
from tests.support import moments

LOST = View.of(moments.game_until(lambda p: p.finished and p.winner == 1))
PICK = moments.game_until(moments.picking).position


def reviewed(*losses, exact=True):
    """Each seat made one pick, with 50 points at stake."""
    played, *_, best = legal_moves(PICK)
    decisions = (
        Decision(14, seat, PICK, played, best, loss, 0.5, 0) for seat, loss in enumerate(losses)
    )
    account = Account(0.49, -0.47, losses[0], -losses[0], 0, 0)
    return Review(tuple(decisions), (account, account), (), exact)


def lines(debrief, seats=frozenset({0}), view=LOST):
    return [*debrief_lines(Narrator(Translator(), view, seats), debrief, seats)]


def test_the_headline_sets_the_play_against_the_luck():
    headline, own, theirs, mistake = lines(Debrief(reviewed(0.02, 0.145)))
    assert headline == (
        "You lost, but you played better: 96 to 71. "
        "Your choices cost you 2% of a win, and the dice 47%."
    )
    assert own.endswith("accuracy 96 (Excellent).")
    assert theirs == "Heuristic: accuracy 71 (Shaky)."
    assert mistake.startswith("Your costliest mistake was in turn 14: two of mine in place of")


@pytest.mark.parametrize(
    ("losses", "seats", "start"),
    [
        ((0.1, 0.0), {0}, "You lost, and Heuristic played better: 100 to 80."),
        ((0.0, 0.0), {0}, "You lost, but you played as well as Heuristic: 100 each. The dice cost"),
        ((0.6, 0.9), {0}, "You lost, and nobody beat blind guessing: 0 each. Your choices cost"),
        (
            (0.004, 0.0),
            {0},
            "You lost, and Heuristic played better: 100 to 99. Your choices cost you 0.4%",
        ),
        ((0.1, 0.9), {1}, "You won, but Player 1 played better: 80 to 0."),
        ((0.1, 0.0), set(), "Heuristic wins! The best accuracy is 100: Heuristic."),
    ],
)
def test_other_headlines(losses, seats, start):
    assert lines(Debrief(reviewed(*losses)), frozenset(seats))[0].startswith(start)


def test_an_estimate_help_and_a_problem_are_said():
    debrief = Debrief(reviewed(0, 0, exact=False), problem=Problem("coach.failed"))
    _, own, _, helped, problem = lines(debrief, view=replace(LOST, helped=True))
    assert "as an estimate" in own
    assert helped == "A game with help does not count."
    assert problem.startswith("The coach could not")


def test_the_climb_never_rounds_a_near_miss_up_to_the_target():
    rung = Rung("ladder2", 75, 3, 74.97, beaten=False, lesson_taken=True)
    assert lines(Debrief(None, True, rung)) == [
        "A personal best!",
        "Dasher: 3 of 3 duels, at 74.9. Target: 75.",
    ]
    beaten = Debrief(None, False, rung._replace(accuracy=80, beaten=True), newly_beaten=True)
    assert lines(beaten) == ["You have beaten Dasher: 80 over 3 duels, for a target of 75!"]
