"""One game in lines of text, as a client of a table."""

import asyncio
from collections.abc import Iterable
from contextlib import closing
from typing import Literal

from ai.coach import Coach
from ddd_tui.bus.commands import Command, MarkHelped, PlayOut, Resign, Undo
from ddd_tui.bus.interfaces import Library
from ddd_tui.bus.link import Link
from ddd_tui.bus.problems import Problem, ProblemError, ProblemKind
from ddd_tui.bus.updates import Updated
from ddd_tui.bus.view import View
from ddd_tui.engine.notation import printable, quoted
from ddd_tui.plain import board
from ddd_tui.plain.inbox import Inbox
from ddd_tui.plain.lines import Lines
from ddd_tui.plain.questions import Question, question_for
from ddd_tui.plain.story import Story
from ddd_tui.plain.words import WORDS, word_in
from ddd_tui.runtime.tasks import first_of
from ddd_tui.text import Translator, advice
from ddd_tui.text.debrief import debrief_lines
from ddd_tui.text.narrator import Narrator
from ddd_tui.training.debrief import debriefing


async def play_in_lines(
    link: Link,
    say: Translator,
    lines: Lines,
    coach: Coach | None = None,
    library: Library | None = None,
) -> None:
    """Play a game on this computer."""
    with closing(link), closing(Inbox(lines, say)) as inbox:
        await Dialogue(link, say, inbox, coach, library).run("plain.left")


class Dialogue:
    """Tells the game and asks for the link's decisions. Only on a server is there a menu."""

    def __init__(
        self,
        link: Link,
        say: Translator,
        inbox: Inbox,
        coach: Coach | None,
        library: Library | None,
        *,
        has_menu: bool = False,
        conceded: asyncio.Event | None = None,
    ) -> None:
        """`conceded` is set when others' forfeits have ended the game, even at a question."""
        self._conceded = conceded
        self.wants_menu = False
        self._has_menu = has_menu
        self._coach = coach
        self._library = library
        self._link = link
        self._say = say
        self._inbox = inbox
        self._lines = inbox.lines
        self._story = Story()
        self._answered: int | None = None

    async def run(self, parting: str) -> None:
        """Until the game is over or the player leaves. `parting` tells them how to go on later."""
        async for update in self._link:
            await self._tell(self._story.news(update.happened, self._narrator(update)))
            if update.view.position.finished:
                await self._debrief(update)
                return
            if not (self._link.behind or await self._attend(update)):
                await self._tell([self._say("plain.lost" if update.view.unsaved else parting)])
                return

    async def tell_result(self, last: Updated) -> None:
        """For a game that is followed no further than its first place."""
        narrator, view = self._narrator(last), last.view
        await self._tell(self._story.news(last.happened, narrator))
        if view.winner is not None and view.conceded:  # no move has said so
            await self._tell([narrator.about(view.winner, "verdict.wins")])
        if view.decided and not view.position.finished:
            await self._tell(["", self._say("plain.over")])

    async def _debrief(self, last: Updated) -> None:
        if self._coach:
            seats, told = self._link.seats, 0
            async for debrief in debriefing(last.view, seats, self._coach, self._library):
                lines = [*debrief_lines(self._narrator(last), debrief, seats)]
                await self._tell(lines[told:])
                told = len(lines)

    async def _attend(self, latest: Updated) -> bool:
        """Take our turn, and obey words while others take theirs. False if the player left."""
        if not await self._take_turn(latest):
            return False
        if self._link.role.host:  # only bots are waited for, so a word can wait for the question
            return True
        async for line in self._inbox.until(self._link.arrival, WORDS):
            if self._leaves(word := word_in(line, self._say)):
                return False
            if not word:
                await self._tell([self._say("plain.early", text=quoted(line or ""))])
            elif (command := await self._obey(word, None, latest)) and (
                refusal := await self._link.send(command)
            ):
                await self._tell([self._reason(refusal)])
        return True

    async def _take_turn(self, latest: Updated) -> bool:
        """Answer the table if it is waiting for us. False means that the player has left."""
        narrator = self._narrator(latest)
        question = question_for(narrator, self._link.seats)
        if question is None or self._answered == latest.revision:  # a note may cross our answer
            return True
        setting = board.board(narrator) if latest.view.choices else ()
        self._lines.mark()
        await self._tell(["", *setting, *question.lines()])
        if self._may_skip(latest.view):
            await self._tell([self._say("plain.about_podium")])
        while command := await self._ask_unless_conceded(question, latest):
            if command is True:
                return True
            if not (refusal := await self._link.send(command)):
                self._answered = latest.revision
                return True
            await self._tell([self._reason(refusal)])
            # The question may no longer stand, even if the update that says so is still to come.
            if refusal.kind is ProblemKind.LATE or self._link.behind or self._link.closed:
                return True
        return False

    async def _ask_unless_conceded(
        self, question: Question, latest: Updated
    ) -> Command | Literal[True] | None:
        """A script is left to give its answer, or all its later ones would be out of step."""
        if not (self._conceded and self._lines.interactive):
            return await self._ask(question, latest)
        return await first_of(self._ask(question, latest), self._conceded.wait())

    async def _ask(self, question: Question, latest: Updated) -> Command | None:
        while True:
            await self._tell([question.prompt()])
            line = await self._inbox.take()
            answer, word = printable(line or ""), word_in(line, self._say)
            if self._leaves(word):
                return None
            if word:
                if command := await self._obey(word, question, latest):
                    return command
            elif answer and self._lines.early:
                await self._tell([self._say("plain.early", text=quoted(answer))])
            elif answer:
                try:
                    return question.command(answer, latest.revision)
                except ProblemError as error:
                    await self._tell([self._say.problem(error.problem)])

    def _leaves(self, word: str | None) -> bool:
        self.wants_menu = word == "menu" and self._has_menu
        return self.wants_menu or word == "quit"

    async def _obey(self, word: str, question: Question | None, latest: Updated) -> Command | None:
        """Tell what the word asks for, or give the command that it stands for."""
        if word == "undo":
            return Undo(latest.revision)
        if word == "resign":
            if (seat := self._seat_to_resign(latest.view)) is not None:
                return Resign(seat)
            await self._tell([self._say("plain.no_resign")])
        elif word == "podium":
            if self._may_skip(latest.view):
                self._story.skipping = True
                return PlayOut()
            await self._tell([self._say("plain.no_podium")])
        elif word == "hint":
            await self._tell(await self._hint(latest))
        else:
            await self._tell(self._explain(word, question, self._narrator(latest)))
        return None

    def _may_skip(self, view: View) -> bool:
        """Whether the computer can be left to race for the other places."""
        return view.winner is not None and not view.real_dice and bool(self._link.seats)

    def _seat_to_resign(self, view: View) -> int | None:
        """The player's own, or the mover's where several share the keyboard."""
        seats = self._link.seats
        own = seats if len(seats) == 1 else seats & {view.position.mover}
        return next(filter(view.may_resign, own), None)

    async def _hint(self, latest: Updated) -> list[str]:
        say, view = self._say, latest.view
        if not (self._coach and view.aids and view.choices):
            return [say("hint.not_here")]
        try:
            hint = await self._coach.hint(view.position)
        except ProblemError as error:
            return [say.problem(error.problem)]
        self._link.send(MarkHelped())
        ranking = advice.ranking(say, view.position.seating, hint)
        rows = (
            f"{advice.move_words(say, view.position, move)}: {chance}" for move, chance in ranking
        )
        return [f"{advice.heading(say, hint)}:", *rows, advice.reason(say, view.position, hint)]

    def _explain(self, word: str, question: Question | None, narrator: Narrator) -> list[str]:
        if word == "rules":
            return self._say("plain.rules").splitlines()
        if word == "menu":
            return [self._say("plain.no_menu")]
        if word == "board":
            standing = [*board.seats(narrator), *board.score(narrator), *board.places(narrator)]
            return [*standing, *board.board(narrator), *(question.lines() if question else ())]
        view = narrator.view
        offered = {
            "hint": view.aids,
            "undo": view.aids,
            "podium": self._may_skip(view),
            "menu": self._has_menu,
            "resign": self._seat_to_resign(view) is not None,
        }
        return [self._say(f"plain.about_{word}") for word in WORDS if offered.get(word, True)]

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
