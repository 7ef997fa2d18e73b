"""Puzzles in words, for the screen and the line mode alike."""

from collections.abc import Sequence

from ai.accuracy import ABOUT_EQUAL
from ddd_tui.bus.progress import PUZZLES_A_DAY, PuzzleAnswer, PuzzleDay, PuzzleScore
from ddd_tui.engine import Move, Position
from ddd_tui.text.advice import reason
from ddd_tui.text.summary import percent
from ddd_tui.text.translator import Translator
from ddd_tui.training.daily import DailyQuiz
from ddd_tui.training.practice import PracticeQuiz
from ddd_tui.training.quiz import Quiz, Verdict


def title(say: Translator, quiz: Quiz) -> str:
    """Of the position that the quiz gave last."""
    if isinstance(quiz, DailyQuiz):
        return puzzle_title(say, quiz.number)
    if not isinstance(quiz, PracticeQuiz):
        return say("ladder.try")
    if quiz.own_game:
        return say("practice.own_game", date=say.time(quiz.own_game.when)[:10])
    return say("practice.level", level=quiz.level, top=PUZZLES_A_DAY)


def puzzle_title(say: Translator, number: int) -> str:
    return say("puzzle.number", number=number, total=PUZZLES_A_DAY)


def verdict_title(say: Translator, verdict: Verdict) -> str:
    if verdict.right:
        return say("puzzle.right")
    hint = verdict.hint
    loss = hint.chance(hint.best) - hint.chance(verdict.played)
    return say("puzzle.wrong", loss=percent(say, loss))


def compared(say: Translator, verdict: Verdict) -> list[tuple[Move, str, str]]:
    """The better of two moves first, each with a label and its chance. One is the answer."""
    hint, played = verdict.hint, verdict.played
    if verdict.right:
        least = hint.chance(hint.best) - ABOUT_EQUAL
        wrong = [move for move, chance in hint.choices if chance <= least]
        others = [hint.why.worse] if hint.why.worse in wrong else wrong[:1]
        moves = [(played, "puzzle.yours"), *((move, "puzzle.worse") for move in others if move)]
    else:
        moves = [(hint.best, "review.best"), (played, "puzzle.yours")]
    return [(move, say(key), percent(say, hint.chance(move))) for move, key in moves]


def why(say: Translator, position: Position, verdict: Verdict) -> str:
    """It names the worse move, since the board shows the better one."""
    return reason(say, position, verdict.hint)


def mark(say: Translator, answer: PuzzleAnswer) -> str:
    return say("puzzle.mark_right" if answer.right else "puzzle.mark_wrong")


def share_line(day: PuzzleDay, *, unicode: bool) -> str:
    """The same in every language, so that friends can compare theirs."""
    wrong, right = ("🟥", "🟩") if unicode else ("-", "+")
    return f"Derby {day.day} {''.join(right if each.right else wrong for each in day.answers)}"


def day_result(say: Translator, day: PuzzleDay) -> str:
    if day.complete:
        return say("puzzle.solved", solved=day.solved, total=PUZZLES_A_DAY)
    if day.answers:
        return say("puzzle.so_far", solved=day.solved, answered=len(day.answers))
    return say("puzzle.waiting")


def streak_line(say: Translator, days: int) -> str:
    return say("puzzle.streak", count=days) if days else say("puzzle.no_streak")


def scores_line(say: Translator, scores: Sequence[PuzzleScore]) -> str:
    """Empty if nobody on the server has answered."""
    each = (f"{score.name} {score.solved}/{score.answered}" for score in scores)
    return say("puzzle.scores", scores=", ".join(each)) if scores else ""
