"""Puzzles in lines of text: a day's five, practice, and a lesson's position."""

from collections.abc import Iterator
from contextlib import closing
from datetime import date

from ddd_tui.bus.commands import Play
from ddd_tui.bus.problems import ProblemError
from ddd_tui.engine import Move, Position, Record
from ddd_tui.engine.notation import quoted
from ddd_tui.plain import board
from ddd_tui.plain.asking import ask_text, choose
from ddd_tui.plain.questions import WhichMove
from ddd_tui.plain.training.trainee import Trainee
from ddd_tui.plain.words import word_in
from ddd_tui.text import Translator, advice
from ddd_tui.text import quiz as words
from ddd_tui.text.narrator import Narrator
from ddd_tui.training.daily import DailyQuiz
from ddd_tui.training.practice import PracticeQuiz
from ddd_tui.training.quiz import Quiz, Verdict


async def todays_five(player: Trainee, day: date | None = None) -> None:
    """Those that have no answer yet. If all had one already, they can be heard again."""
    say, quiz = player.say, DailyQuiz(player.library, player.coach, day)
    await quiz.load()
    was_complete = quiz.answers.complete
    try:
        await answer_all(player, quiz)
    finally:
        await player.tell("", words.day_result(say, quiz.answers))
    await player.tell(words.streak_line(say, quiz.streak))
    if player.scores and (scores := await player.scores(quiz.answers.day)):
        await player.tell(words.scores_line(say, scores))
    await player.tell(words.share_line(quiz.answers, unicode=player.unicode))
    if was_complete and player.lines.interactive:
        await _look_back(player, quiz)


async def practice(player: Trainee) -> None:
    await answer_all(player, PracticeQuiz(player.library, player.coach))


async def answer_all(player: Trainee, quiz: Quiz) -> None:
    """`quit`, `menu` and the end of the input raise, with every answer so far stored."""
    say, told = player.say, None
    while True:
        record = await quiz.next()
        if quiz.unsaved and quiz.unsaved != told:
            await player.tell(say.problem(told := quiz.unsaved))
        if not record:
            return
        verdict = await quiz.answer(await _ask_move(player, words.title(say, quiz), record))
        await player.tell(*_explained(say, record.position, verdict))


async def _ask_move(player: Trainee, title: str, record: Record) -> Move:
    say = player.say
    with closing(player.study.pose(record)) as link:
        posed = await anext(link)
        narrator = Narrator(say, posed.view, link.seats)
        question = WhichMove(narrator)
        setting = [*board.seats(narrator), *board.board(narrator), *question.lines()]
        await player.tell("", f"{title}.", *setting)
        while True:
            answer = await ask_text(player, question.prompt())
            if word := word_in(answer, say):
                asked = {"board": setting, "rules": say("plain.rules").splitlines()}
                await player.tell(*asked.get(word, [say("puzzle.line_help")]))
            elif answer and player.lines.early:
                await player.tell(say("plain.early", text=quoted(answer)))
            elif answer:
                try:
                    command = question.command(answer, posed.revision)
                except ProblemError as error:
                    await player.tell(say.problem(error.problem))
                    continue
                if not (refusal := await link.send(command)):
                    assert isinstance(command, Play)
                    return command.move
                await player.tell(say("plain.illegal", rule=refusal))


def _explained(say: Translator, position: Position, verdict: Verdict) -> Iterator[str]:
    yield words.verdict_title(say, verdict)
    for move, label, chance in words.compared(say, verdict):
        named = advice.move_words(say, position, move)
        yield say("puzzle.line_move", label=label, move=named, chance=chance)
    yield words.why(say, position, verdict)


async def _look_back(player: Trainee, quiz: DailyQuiz) -> None:
    say = player.say
    choices = [
        (f"{words.puzzle_title(say, number)}: {words.mark(say, answer)}", number)
        for number, answer in enumerate(quiz.answers.answers, start=1)
    ]
    while number := await choose(player, say("puzzle.look"), choices):
        record, verdict = await quiz.look_back(number)
        with closing(player.study.pose(record)) as link:
            narrator = Narrator(say, (await anext(link)).view, link.seats)
        await player.tell(*board.board(narrator), *WhichMove(narrator).lines())
        await player.tell(*_explained(say, record.position, verdict))
