"""Reads out the board: every turn as it is played, and the position before each choice."""

import asyncio
from collections.abc import Iterator

from ddd_tui.bus.problems import ProblemError
from ddd_tui.engine import Position
from ddd_tui.engine.notation import printable, quoted
from ddd_tui.pages.blocks.game import Ask, Board, Choose, Lesson, Moment, RankedMoves, Rated
from ddd_tui.pages.user import User
from ddd_tui.pages.view import BACK, Action, PageView
from ddd_tui.plain.listener import Listener
from ddd_tui.plain.questions import Question, WhichMove, WhichRoll
from ddd_tui.plain.teller import Teller, listed
from ddd_tui.plain.words import WORDS, word_in
from ddd_tui.text import Translator, advice
from ddd_tui.text import board as standing
from ddd_tui.text.narrator import Narrator
from ddd_tui.text.story import Story, two_dice

_NOT_ON_OFFER = {"resign": "plain.no_resign", "podium": "plain.no_podium", "hint": "hint.not_here"}


class BoardTeller(Teller):
    """A game is told from its start. A puzzle has no story, and is told as it stands."""

    def __init__(self, user: User) -> None:
        super().__init__(user)
        self._story = Story()
        self._told: Board | None = None

    def news(self, view: PageView) -> Iterator[str]:
        if not (board := view.block(Board)):
            return
        say, before, self._told = self.say, self._told, board
        moment, note = board.moment, board.note
        narrator, warns = moment.narrator(say), bool(note and note.tone == "danger")
        if board.heading and not board.lesson:
            yield from [note.text] if note and warns and not (before and before.note) else ()
            if not before or before.moment.view.position != moment.view.position:
                yield from ("", f"{', '.join(phrase.text for phrase in board.heading)}.")
                yield from (*standing.seats(narrator), *standing.board(narrator))
                yield from _of_analysis(narrator, view) if board.explores else ()
        elif not before or before.moment.view is not moment.view:
            self._story.skipping = board.skipped
            yield from self._story.news(moment.happened, narrator)
            yield from [note.text] if note and warns and note != (before and before.note) else ()
        if (
            board.is_last
            and not (before and before.is_last)
            and moment.view.decided
            and not moment.view.position.finished
        ):
            yield from ("", say("plain.over"), narrator.verdict())
        if board.lesson and board.lesson.step and not (before and before.lesson is board.lesson):
            yield _lesson(say, board.lesson)
        if isinstance(board.asked, RankedMoves) and not (before and before.asked is board.asked):
            yield from _beside_ranking(say, view, board, board.asked)

    async def ask(self, player: Listener, view: PageView) -> None:
        board = view.block(Board)
        if board and board.explores and isinstance(board.asked, RankedMoves):
            await self._explore(player, view, board.moment, board.asked)
        elif board and view.offer("move"):
            await self._ask_move(player, view, board)
        elif board and board.is_last:  # its question is for a screen, and passes by itself
            await asyncio.Future()
        elif board and isinstance(board.asked, Ask):
            title = f"{board.asked.title} {board.asked.reason}".strip()
            action = await player.choose(title, listed(board.asked.options))
            if action or board.explores:
                await player.act(action or Action(BACK))
        elif board and (board.asked or board.timeline):
            line, title = board.timeline, board.heading[0].text if board.heading else ""
            title = title or self.say(
                "replay.turn", number=line and line.turns, total=line and line.last
            )
            offers = listed(offer for offer in view.offers if offer.id not in ("rules", "rolls"))
            await player.act(await player.choose(title, offers) or Action(BACK))
        elif view.ends and (offer := view.offer("next_turn")):
            action = await player.choose(view.parting, listed([offer]))
            await player.act(action or Action(BACK))
        elif board and board.waits_for_people:
            line_ = await player.read_meanwhile(WORDS)
            if word := word_in(line_, self.say):
                await self._obey(player, word, view, None)
            else:
                player.tell(self.say("plain.early", text=quoted(line_)))
        else:  # only bots are waited for, so a word can wait for the question
            await asyncio.Future()

    async def _explore(
        self, player: Listener, view: PageView, moment: Moment, ranking: RankedMoves
    ) -> None:
        say, position = self.say, moment.view.position
        moves = [
            (_row(say, position, row), Action("move", move=row.outcome.move))
            for row in ranking.rows
        ]
        offers = listed(each for each in view.offers if each.id != "rules" and not each.copies)
        await player.act(
            await player.choose(f"{ranking.title}:", [*moves, *offers]) or Action(BACK)
        )

    async def _ask_move(self, player: Listener, view: PageView, board: Board) -> None:
        say, narrator = self.say, board.moment.narrator(self.say)
        question: Question = (
            WhichMove(narrator, board.moment.picks)
            if narrator.view.choices
            else WhichRoll(narrator)
        )
        player.lines.mark()
        if board.lesson or not board.heading:
            player.tell("", *(standing.board(narrator) if narrator.view.choices else ()))
        player.tell(*_chances(narrator, board.chances), *question.lines())
        player.tell(*[say("plain.about_podium")] * bool(view.offer("podium")))
        while True:
            player.tell(question.prompt())
            player.is_owed = not player.lines.interactive
            answer = printable(await player.read())
            player.is_owed = False
            if word := word_in(answer, say):
                await self._obey(player, word, view, question)
            elif answer and player.lines.early:
                player.tell(say("plain.early", text=quoted(answer)))
            elif answer:
                try:
                    await player.act(Action("move", move=question.step(answer)))
                except ProblemError as error:
                    player.tell(say.problem(error.problem))

    async def _obey(
        self, player: Listener, word: str, view: PageView, question: Question | None
    ) -> None:
        assert self._told
        say, narrator, asked = self.say, self._told.moment.narrator(self.say), self._told.asked
        if word == "rules":
            player.tell(*say("plain.rules").splitlines())
        elif word == "board":
            player.tell(
                *standing.seats(narrator), *standing.score(narrator), *standing.places(narrator)
            )
            player.tell(*standing.board(narrator), *(question.lines() if question else ()))
        elif isinstance(asked, Choose) and asked.one_try:
            player.tell(say("puzzle.line_help"))
        elif word == "help":
            has_aids = narrator.view.aids
            offered = {"hint": has_aids, "undo": has_aids}
            offered |= {each: bool(view.offer(each)) for each in ("podium", "resign")}
            player.tell(*(say(f"plain.about_{each}") for each in WORDS if offered.get(each, True)))
            player.tell(
                say("line.about_rolls"),
                *[say("line.company"), say("line.about_mute")] * bool(view.offer("mute")),
            )
        else:
            id_ = "answer" if word == "hint" and view.offer("answer") else word
            if (word == "hint" and not question) or not await player.act(Action(id_)):
                player.tell(say(_NOT_ON_OFFER.get(word, "refused.not_here")))


def _lesson(say: Translator, lesson: Lesson) -> str:
    if not lesson.asks:
        return say(f"lesson.{lesson.step}")
    return say("lesson.other_move") if lesson.again else say(f"lesson.{lesson.step}_line")


def _of_analysis(narrator: Narrator, view: PageView) -> Iterator[str]:
    position = narrator.view.position
    yield from standing.places(narrator)
    if len(position.roll) == 2:
        yield narrator.about(position.mover, "plain.rolled", **two_dice(position.roll))
    yield from (f"{offer.about}: {offer.copies}" for offer in view.offers if offer.copies)


def _beside_ranking(
    say: Translator, view: PageView, board: Board, ranking: RankedMoves
) -> Iterator[str]:
    """The analysis board's moves are told with its question."""
    if not board.explores:
        yield ranking.title if ranking.rows[0].label else f"{ranking.title}:"
        yield from (_row(say, board.moment.view.position, row) for row in ranking.rows)
    yield ranking.rows[ranking.at].reason
    if view.offer("next") and view.offer("analyse") and not board.timeline:
        yield say("analysis.type")
    elif view.offer("table") and view.offer("move") and not board.explores:
        yield say("grid.type")


def _row(say: Translator, position: Position, row: Rated) -> str:
    move = advice.move_words(say, position, row.outcome.move)
    if label := say("line.played") if row.played else row.label:
        return say("puzzle.line_move", label=label, move=move, chance=row.chance)
    return f"{move}: {row.chance}"


def _chances(narrator: Narrator, chances: tuple[float, ...]) -> Iterator[str]:
    if chances:
        each = (f"{narrator.short_name(seat)} {chance:.0%}" for seat, chance in enumerate(chances))
        yield narrator.say("line.chances", chances=", ".join(each))
