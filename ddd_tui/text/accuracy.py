"""Accuracy and progress in words, for the screen, the line mode and the command line alike."""

from ai.accuracy import MistakeKind
from ddd_tui.text.translator import Translator
from ddd_tui.training.figures import grade_name, shown


def grade(say: Translator, accuracy: float) -> str:
    return say(f"grade.{grade_name(accuracy)}")


def accuracy_line(say: Translator, name: str, accuracy: float, *, exact: bool) -> str:
    graded = say("accuracy.graded", accuracy=shown(accuracy), grade=grade(say, accuracy))
    return say("accuracy.line" if exact else "accuracy.line_estimate", name=name, graded=graded)


def mistake_words(say: Translator, kind: MistakeKind) -> str:
    return say(f"mistake.{kind}")


PROVISIONAL = "?"


def rating_text(points: int | None, provisional: bool) -> str:
    """A rating as it stands beside a name. Empty for somebody who has none."""
    return "" if points is None else f"{points}{PROVISIONAL * provisional}"
