"""The ladder and a player's progress in words, for the screen and the line mode alike."""

from collections.abc import Iterator
from datetime import date
from itertools import product

from ddd_tui.bus.progress import Progress
from ddd_tui.engine.seating import SHAPES
from ddd_tui.text.accuracy import grade, mistake_words
from ddd_tui.text.quiz import streak_line
from ddd_tui.text.translator import Translator
from ddd_tui.training import daily, figures, ladder
from ddd_tui.training.figures import GameSize, shown
from ddd_tui.training.ladder import DUELS, Rung
from ddd_tui.training.rating import weakest_kind
from ddd_tui.training.survey import Survey
from ddd_tui.training.tally import OPPONENTS, Tally

_LOWEST = -99  # that fits a column


def figure(say: Translator, value: float) -> str:
    """To a tenth, and never rounded up: a target that is missed must not look reached."""
    whole, tenth = divmod(int(max(value, 0) * 10 + 1e-6), 10)
    return say("progress.decimal", whole=whole, tenth=tenth) if tenth else str(whole)


def horse(say: Translator, rung: Rung) -> str:
    return say(f"level.{rung.kind}")


def habit(say: Translator, rung: Rung) -> str:
    return say(f"expect.{rung.kind}")


def lesson(say: Translator, rung: Rung) -> list[str]:
    """Its title, how to beat this horse, and one of the program's aids."""
    return say(f"ladder.lesson_{rung.number}").splitlines()


def duel_figures(progress: Progress, rung: Rung) -> list[str]:
    """One for each of the duels that count, played or not. One below 0 pulls the total down."""
    played = ladder.latest_duels(progress, rung.kind)
    return [
        "-" if each is None else str(shown(each) or max(round(each), _LOWEST)) for each in played
    ] + ["·"] * (DUELS - len(played))


def standing(say: Translator, rung: Rung) -> str:
    """How the player is doing against one horse."""
    target, accuracy = figure(say, rung.target), figure(say, rung.accuracy or 0)
    if rung.beaten:
        return say("ladder.standing_beaten", target=target)
    if not rung.duels:
        return say("ladder.standing_new", target=target)
    key = "ladder.standing_begun" if rung.duels < DUELS else "ladder.standing_short"
    return say(key, target=target, accuracy=accuracy, duels=rung.duels)


def ladder_line(say: Translator, progress: Progress) -> str:
    rungs, rung = ladder.rungs(progress), ladder.next_rung(progress)
    key = "ladder.at_the_top" if rung.beaten else "ladder.next"
    beaten = sum(each.beaten for each in rungs)
    return say(key, beaten=beaten, total=len(rungs), name=horse(say, rung))


def form_lines(say: Translator, progress: Progress, size: GameSize) -> Iterator[str]:
    """The accuracy first. Nothing, if no game of this size has one."""
    form = figures.form(progress, size)
    if form.accuracy is None:
        return
    graded = say("accuracy.graded", accuracy=shown(form.accuracy), grade=grade(say, form.accuracy))
    estimated = figures.is_estimated(progress, size)
    yield say("progress.estimate" if estimated else "progress.accuracy", graded=graded)
    yield say("progress.over", count=form.games)
    if form.trend is not None:
        change = round(form.trend)
        key = "progress.up" if change > 0 else "progress.down" if change else "progress.steady"
        yield say(key, change=abs(change))
    if form.best is not None:
        yield say("progress.best", accuracy=shown(form.best))
    if form.costliest:
        kind, cost = form.costliest
        points = figure(say, max(100 * cost, 0.1))
        yield say("progress.costliest", kind=mistake_words(say, kind), points=points)


def practice_lines(say: Translator, progress: Progress) -> Iterator[str]:
    """The rating first. Nothing, if there is none yet."""
    if progress.ratings:
        yield say("progress.rating", rating=round(progress.ratings[-1].rating))
        yield say("progress.answers", count=progress.ratings[-1].answered)
    if kind := weakest_kind(progress):
        score = progress.kinds[kind]._asdict()
        yield say("progress.weakest", kind=mistake_words(say, kind), **score)


def training_lines(say: Translator, progress: Progress) -> list[str]:
    return [ladder_line(say, progress), streak_line(say, daily.streak(progress, date.today()))]


def win_rows(say: Translator, wins: Tally) -> Iterator[tuple[str, str]]:
    """Each opponent and number of players that has been met, and the score."""
    for kind, players in product(OPPONENTS, sorted({players for players, _ in SHAPES})):
        if games := wins.games[kind, players]:
            who = f"{say(f'level.{kind}')}, {say('record.players', count=players)}"
            yield who, say("record.score", wins=wins.wins[kind, players], games=games)


def survey_status(say: Translator, survey: Survey) -> str:
    """Empty once all is done and well."""
    if survey.grading:
        done, total = survey.grading
        return say("progress.grading", done=done, total=total)
    return say.problem(survey.problem) if survey.problem else ""
