"""One game in lines of text, as a client of a table."""

from collections.abc import Iterable

from ddd_tui.bus.commands import Command, Undo
from ddd_tui.bus.link import Link
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.updates import Refused, Updated
from ddd_tui.engine.notation import printable
from ddd_tui.plain import board
from ddd_tui.plain.lines import Lines
from ddd_tui.plain.questions import Question, question_for
from ddd_tui.plain.story import Story
from ddd_tui.text import Translator
from ddd_tui.text.narrator import Narrator

_WORDS = ("help", "board", "rules", "undo", "quit")


async def play_in_lines(
    link: Link, say: Translator, lines: Lines, parting: str = "plain.left"
) -> None:
    """Tell the game and ask for the link's decisions, until it is over or the player leaves.

    `parting` is the message that tells them how to go on later.
    """
    try:
        await _Dialogue(link, say, lines).run(parting)
    finally:
        link.close()


class _Dialogue:
    def __init__(self, link: Link, say: Translator, lines: Lines) -> None:
        self._link = link
        self._say = say
        self._lines = lines
        self._story = Story()
        self._words = {say(f"plain.word_{word}"): word for word in _WORDS}
        self._posed: int | None = None

    async def run(self, parting: str) -> None:
        latest = None
        async for update in self._link:
            if isinstance(update, Refused):
                await self._tell([self._reason(update.problem)])
            else:
                latest = update
                await self._tell(self._story.news(update.happened, self._narrator(update)))
            if latest is None:
                continue
            if latest.view.position.finished:
                return
            if not self._link.behind and not await self._take_turn(latest):
                await self._tell([self._say("plain.lost" if latest.view.unsaved else parting)])
                return

    async def _take_turn(self, latest: Updated) -> bool:
        """Answer the table if it is waiting for us. False means that the player has left."""
        narrator = self._narrator(latest)
        question = question_for(narrator, self._link.seats)
        if question is None:
            return True
        if self._posed != latest.revision:  # after a refusal, the prompt alone is repeated
            self._posed = latest.revision
            setting = board.board(narrator) if latest.view.choices else ()
            await self._tell(["", *setting, *question.lines()])
        command = await self._ask(question, latest)
        if command:
            self._link.send(command)
        return command is not None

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
            if word:
                await self._tell(self._explain(word, question, self._narrator(latest)))
            elif answer:
                try:
                    return question.command(answer, latest.revision)
                except ProblemError as error:
                    await self._tell([self._say.problem(error.problem)])

    def _explain(self, word: str, question: Question, narrator: Narrator) -> list[str]:
        if word == "rules":
            return self._say("plain.rules").splitlines()
        if word == "board":
            standing = [*board.seats(narrator), *board.score(narrator), *board.places(narrator)]
            return [*standing, *board.board(narrator), *question.lines()]
        offered = (word for word in _WORDS if word != "undo" or narrator.view.aids)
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
