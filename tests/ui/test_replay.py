"""From the podium to the chart and the replay, and a second look at a mistake."""

from functools import cache

import pytest

from ai import hints, review
from ddd_tui.engine import Take
from ddd_tui.text import Translator, advice
from ddd_tui.ui.model.cursors import Picking, Placing, Ranked
from ddd_tui.ui.model.scene import Note
from tests.support import moments, tour
from tests.support.pages import saved
from tests.support.screens import opened

SAY = Translator()


@cache
def lost_game():
    """With its review, and seat 0's mistakes, the costliest first."""
    record = moments.game_until(lambda p: p.finished and p.winner == 1, player="random")
    whole = review.join(record, [review.review(record)])
    own = [each for each in whole.decisions if each.seat == 0 and each.is_mistake]
    return record, whole, sorted(own, key=lambda each: -each.loss)


async def answer(you, move):
    """By the cursor, as a click on it would."""
    if isinstance(move, Take):
        await you.press(*map(str.lower, move.colours))
    while isinstance(cursor := you.scene.cursor, Placing) and cursor.at.move != move:
        await you.press(str(move.lane))
    await you.press("enter")
    await you.until(lambda: isinstance(you.scene.cursor, Ranked))


async def test_the_podium_leads_to_the_costliest_mistake_which_is_tried_before_it_is_answered():
    record, whole, (worst, *others) = lost_game()
    async with opened(saved(record), (120, 40)) as you:
        await you.until(f"Costliest mistake: -{worst.loss:.1%}")
        assert "You lost, and Heuristic played better" in you.text
        assert not set("◆▪") & set(you.text)
        await tour.debriefed(you)
        (grade,) = (await you.user.library.progress()).grades
        assert grade.mistakes[0] == worst.step

        await you.press("c")
        await you.rest()
        assert you.scene.view.position == worst.position
        assert isinstance(you.scene.cursor, Picking | Placing)
        assert "%" not in you.text
        await answer(you, worst.best)
        why = advice.reason(you.scene.narrator(SAY), hints.hint(worst.position), worst.played)
        assert f"Right! The move played gave away {worst.loss:.1%}. {why}" in you.text

        await you.press("n")
        following = min(others, key=lambda each: (each.step < worst.step, each.step))
        assert you.scene.view.position == following.position
        await answer(you, following.played)
        assert f"Your try gives away {following.loss:.1%}" in you.text
        await you.press("enter")
        assert "A mistake: it gave away" in you.text
        assert f"R {whole.chart[following.turn][0]:.0%}" in you.text
        await you.press("escape")
        assert you.at == "podium"


async def test_the_chart_ends_at_first_place_and_the_replay_has_a_hint_for_any_choice():
    record, whole, _ = lost_game()
    won = next(position.turns for position, _ in record.history() if position.places)
    async with opened(saved(record)) as you:
        await you.until("played better")
        await you.choose("review")
        await you.until("turning point")
        shown = you.app.screen.query_one("ReviewSheet").state.review
        assert shown.chart == whole.chart[: won + 1] != whole.chart
        assert {"▲", "◆", "50%"} <= {*you.text, *you.text.split()}

        await you.press("up", "enter", "h")
        first = whole.decisions[0]
        assert you.scene.view.position == first.position
        assert you.scene.cursor.rows[0].outcome.move == hints.hint(first.position).best
        await you.press("escape", "end", "h")
        assert "No choice is made after this" in you.text
        await you.press("v")
        assert you.at == "review"


@pytest.mark.parametrize("size", [(40, 24), (80, 24), (120, 40)], ids=str)
async def test_a_long_reason_is_shown_whole_above_a_board_with_every_lane(size):
    reason = " ".join(f"word{number}" for number in range(29))
    async with opened(saved(moments.game_until(moments.placing)), size) as you:
        await you.rest()
        you.app.screen.board.commentary.show(Note(reason, whole=True))
        await you.until(reason)
        assert set("123456") <= {line.strip(" ▶")[:1] for line in you.lines}
