"""The ladder and a player's progress in lines of text."""

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.progress import Progress
from ddd_tui.plain.asking import choose
from ddd_tui.plain.training.puzzles import answer_all
from ddd_tui.plain.training.trainee import Trainee
from ddd_tui.text import Translator
from ddd_tui.text import progress as words
from ddd_tui.text.lineup import simple_config
from ddd_tui.training import figures
from ddd_tui.training.grading import caught_up
from ddd_tui.training.ladder import Rung, rungs
from ddd_tui.training.quiz import LessonQuiz
from ddd_tui.training.survey import surveys


async def ladder(player: Trainee) -> None:
    """Until the player has raced a horse, or chooses none."""
    say, progress = player.say, Progress()
    try:
        _, progress = await caught_up(player.library, player.coach)
    except ProblemError as error:
        await player.tell(say.problem(error.problem))
    await player.tell(words.ladder_line(say, progress), say("ladder.rule"))
    horses = [(_label(say, progress, rung), rung) for rung in rungs(progress)]
    while rung := await choose(player, say("menu.ladder"), horses):
        if await _lesson(player, rung):
            await player.play(simple_config(say, level=rung.kind))
            return


async def report(player: Trainee) -> None:
    say = player.say
    async for survey in surveys(player.library, player.coach):
        if status := words.survey_status(say, survey):
            await player.tell(status)
    for size in figures.GameSize:
        told = [*words.form_lines(say, survey.progress, size)] or [say("record.no_games")]
        await player.tell("", f"{say(f'progress.size_{size}')}:", *told)
        if latest := figures.form(survey.progress, size).history[-figures.RECENT_GAMES :]:
            each = ", ".join(str(figures.shown(accuracy)) for accuracy in latest)
            await player.tell(say("progress.history", figures=each))
    await player.tell("", *words.training_lines(say, survey.progress))
    if wins := [f"{who}: {score}." for who, score in words.win_rows(say, survey.wins)]:
        await player.tell("", f"{say('record.wins').capitalize()}:", *wins)
    if survey.wins.helped:
        await player.tell(say("record.helped", count=survey.wins.helped))


def _label(say: Translator, progress: Progress, rung: Rung) -> str:
    label = f"{words.horse(say, rung)}. {words.habit(say, rung)} {words.standing(say, rung)}"
    played = ", ".join(words.duel_figures(progress, rung)[: rung.duels])
    return f"{label} {say('progress.history', figures=played)}" if played else label


async def _lesson(player: Trainee, rung: Rung) -> bool:
    """Whether the player goes on to the duel."""
    say = player.say
    await player.tell("", *words.lesson(say, rung))
    title, name = say("ladder.lesson", number=rung.number), words.horse(say, rung)
    choices = [(say("ladder.try"), "try"), (say("ladder.race", name=name), "race")]
    while (choice := await choose(player, title, choices)) == "try":
        await answer_all(player, LessonQuiz(player.library, player.coach, rung.kind, name))
    return choice == "race"
