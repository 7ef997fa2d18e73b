"""Puzzles in words, for the screen and the line mode alike."""

from collections.abc import Sequence

from ai.accuracy import ABOUT_EQUAL
from ai.findings import RatedPosition
from ddd_tui.bus.progress import PUZZLES_A_DAY, Missed, PuzzleAnswer, PuzzleDay, PuzzleScore
from ddd_tui.bus.saves import PastGame
from ddd_tui.engine import Move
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
    match quiz.source:
        case PastGame(when=when):
            return say("practice.own_game", date=say.time(when)[:10])
        case Missed(missed=day):
            return say("practice.again", date=day)
    return say("practice.rating", rating=quiz.rating)


def rating_change(say: Translator, quiz: Quiz) -> str:
    """In place of the title, once a rated position is answered."""
    if isinstance(quiz, PracticeQuiz) and isinstance(posed := quiz.source, RatedPosition):
        change = f"{quiz.change:+}"
        return say("practice.rated", rating=quiz.rating, change=change, position=posed.rating)
    return ""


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
        moves = [(played, "puzzle.yours"), *((move, "puzzle.worse") for move in wrong[:1])]
    else:
        moves = [(hint.best, "review.best"), (played, "puzzle.yours")]
    return [(move, say(key), percent(say, hint.chance(move))) for move, key in moves]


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
