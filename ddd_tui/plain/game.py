"""One game in lines of text, as a client of a table."""

from collections.abc import Awaitable, Callable, Iterable

from ai.findings import Hint
from ddd_tui.bus.commands import Command, MarkHelped, Undo
from ddd_tui.bus.link import Link
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.updates import Updated
from ddd_tui.engine import Position
from ddd_tui.engine.notation import printable
from ddd_tui.plain import board
from ddd_tui.plain.lines import Lines
from ddd_tui.plain.questions import Question, question_for
from ddd_tui.plain.story import Story
from ddd_tui.text import Translator, advice
from ddd_tui.text.narrator import Narrator

_WORDS = ("help", "board", "rules", "hint", "undo", "quit")
_KEYS = {"?": "help", "h": "hint", "u": "undo"}  # as on the board
_AIDS = ("hint", "undo")

AskCoach = Callable[[Position], Awaitable[Hint]]


async def play_in_lines(
    link: Link,
    say: Translator,
    lines: Lines,
    coach: AskCoach | None = None,
    parting: str = "plain.left",
) -> None:
    """Tell the game and ask for the link's decisions, until it is over or the player leaves.

    `parting` is the message that tells them how to go on later.
    """
    try:
        await _Dialogue(link, say, lines, coach).run(parting)
    finally:
        link.close()


class _Dialogue:
    def __init__(self, link: Link, say: Translator, lines: Lines, coach: AskCoach | None) -> None:
        self._coach = coach
        self._link = link
        self._say = say
        self._lines = lines
        self._story = Story()
        self._words = _KEYS | {say(f"plain.word_{word}"): word for word in _WORDS}
        self._answered: int | None = None

    async def run(self, parting: str) -> None:
        async for update in self._link:
            await self._tell(self._story.news(update.happened, self._narrator(update)))
            if update.view.position.finished:
                return
            if not self._link.behind and not await self._take_turn(update):
                await self._tell([self._say("plain.lost" if update.view.unsaved else parting)])
                return

    async def _take_turn(self, latest: Updated) -> bool:
        """Answer the table if it is waiting for us. False means that the player has left."""
        narrator = self._narrator(latest)
        question = question_for(narrator, self._link.seats)
        if question is None or self._answered == latest.revision:  # a note may cross our answer
            return True
        setting = board.board(narrator) if latest.view.choices else ()
        await self._tell(["", *setting, *question.lines()])
        while command := await self._ask(question, latest):
            if not (refusal := await self._link.send(command)):
                self._answered = latest.revision
                return True
            await self._tell([self._reason(refusal)])
            if self._link.behind or self._link.closed:  # the question may no longer stand
                return True
        return False

    async def _ask(self, question: Question, latest: Updated) -> Command | None:
        while True:
            await self._tell([question.prompt()])
            line = await self._lines.read()
            answer = printable(line or "")
            word = self._words.get(answer.lower())
            if line is None or word == "quit":
                return None
            if word == "undo":
                return Undo(latest.revision)
            if word == "hint":
                await self._tell(await self._hint(latest))
            elif word:
                await self._tell(self._explain(word, question, self._narrator(latest)))
            elif answer:
                try:
                    return question.command(answer, latest.revision)
                except ProblemError as error:
                    await self._tell([self._say.problem(error.problem)])

    async def _hint(self, latest: Updated) -> list[str]:
        say, view = self._say, latest.view
        if not (self._coach and view.aids and view.choices):
            return [say("hint.not_here")]
        try:
            hint = await self._coach(view.position)
        except ProblemError as error:
            return [say.problem(error.problem)]
        self._link.send(MarkHelped())
        ranking = advice.ranking(say, view.position.seating, hint)
        rows = (f"{move}: {chance}" for move, chance in ranking)
        return [f"{advice.heading(say, hint)}:", *rows, advice.reason(say, hint)]

    def _explain(self, word: str, question: Question, narrator: Narrator) -> list[str]:
        if word == "rules":
            return self._say("plain.rules").splitlines()
        if word == "board":
            standing = [*board.seats(narrator), *board.score(narrator), *board.places(narrator)]
            return [*standing, *board.board(narrator), *question.lines()]
        offered = (word for word in _WORDS if word not in _AIDS or narrator.view.aids)
        return [self._say(f"plain.about_{word}") for word in offered]

    def _reason(self, problem: Problem) -> str:
        broke_a_rule = problem.key.startswith("fault.")
        return (
            self._say("plain.illegal", rule=problem) if broke_a_rule else self._say.problem(problem)
        )

    def _narrator(self, update: Updated) -> Narrator:
        return Narrator(self._say, update.view, self._link.seats)

    async def _tell(self, lines: Iterable[str]) -> None:
        for line in lines:
            await self._lines.write(line)
