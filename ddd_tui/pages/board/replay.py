"""Going through a stored game with the coach."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from ai.findings import Decision
from ddd_tui.bus.commands import Seek
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.saves import Saved
from ddd_tui.config.game import DEFAULT_HORSE
from ddd_tui.engine import Move, Player, Record, Roll
from ddd_tui.engine.extras import marked_helped
from ddd_tui.engine.record import HUMAN
from ddd_tui.engine.variation import Variation
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.common import Offer, Phrase
from ddd_tui.pages.blocks.game import PLAYED, Board, Choose, Moment, Timeline
from ddd_tui.pages.board.game import ShownGame
from ddd_tui.pages.board.page import STAY, BoardPage, Part, offering, played
from ddd_tui.pages.chart import ChartPage
from ddd_tui.pages.commentator import Commentator, SecondLook
from ddd_tui.pages.page import Back, Go, Open, Page, Restart
from ddd_tui.pages.stored import stored_game
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, Notice, PageView
from ddd_tui.runtime.tasks import first_of
from ddd_tui.text.summary import percent

TURN_SECONDS = 0.9


async def replay(user: User, key: str = "", given: Saved | Commentator | None = None) -> Page:
    return _page(user, await _commentator(user, key, given), chart_below=False)


async def review(user: User, key: str = "", given: Commentator | None = None) -> Page:
    """The chart first. The replay opens over it, so that going back leads to the chart."""
    commentator = await _commentator(user, key, given)

    async def show(at: int | Decision) -> Go:
        commentator.at = at
        return Open(_page(user, commentator, chart_below=True))

    return ChartPage(user, commentator, show)


async def _commentator(user: User, key: str, given: Saved | Commentator | None) -> Commentator:
    if isinstance(given, Commentator):
        return given
    return Commentator(given or await stored_game(user, key))


def _page(user: User, commentator: Commentator, *, chart_below: bool) -> Page:
    game, address = ShownGame(user), address_of("game", commentator.saved.key)
    return BoardPage(address, game, Replaying(game, commentator, chart_below=chart_below))


class Replaying(Part):
    """Moves through a game by turns, by rounds, by mistakes or by itself.

    Any choice can be tried again before the coach answers it, and any turn played on from.
    """

    def __init__(self, game: ShownGame, commentator: Commentator, *, chart_below: bool) -> None:
        super().__init__(game)
        self._commentator, self._saved = commentator, commentator.saved
        self._chart_below = chart_below
        self._last = self._saved.record.position.turns
        self._turns, self._look = self._place(commentator.at)
        self._has_stepped = self._look is None
        self._autoplaying = asyncio.Event()
        self._coach_is_silent = False

    async def run(self) -> Go:
        link = self.user.study.replay(self._saved.record)
        link.send(Seek(self._turns))
        return await first_of(self.game.listen(link), self._show(), self._coach(), self._autoplay())

    def covered(self) -> None:
        self._autoplaying.clear()

    def adorn(self, view: PageView, board: Board) -> tuple[PageView, Board]:
        say, look, turns = self.say, self._look, len(board.moment.view.turns)
        marked = tuple(mistake.turn for mistake in self._commentator.mistakes)
        board = board._replace(
            timeline=Timeline(turns, self._last, marked, self._autoplaying.is_set())
        )
        if look:
            words = say("replay.played", mark=PLAYED) if look.hint else say("replay.try")
            turn = Phrase(say("replay.look", number=look.position.turns + 1), "dim")
            board = board._replace(heading=(turn, Phrase(words, "accent", strong=True)))
        else:
            chances, note = self._commentator.chances(turns), self._commentary(board.moment)
            board = board._replace(lead=say("replay.title"), chances=chances, note=note)
        return offering(view, *self._offers()), board

    def _offers(self) -> Iterator[Offer]:
        """The most needed last."""
        say, look = self.say, self._look
        if not look:
            yield Offer("seek")
            yield Offer("turn_on", "", say("replay.turn_on"))
            yield Offer("round_on", "", say("replay.round_on"))
            yield Offer("end", "", say("replay.end"))
            yield Offer("turn_back", "", say("replay.turn_back"))
            yield Offer("round_back")
            yield Offer("start", "", say("review.from_start"))
            if not self.user.in_lines:
                yield Offer(
                    "autoplay", say("do.pause" if self._autoplaying.is_set() else "do.play")
                )
        listed = not look
        yield Offer(
            "chart", say("do.chart") * (listed or bool(look and look.hint)), say("line.review")
        )
        if not self._coach_is_silent:
            yield Offer("analyse", say("do.analyse"), say("analysis.open"))
        yield Offer("play_from", say("do.play_on") * listed, say("replay.play_from"))
        yield Offer("try_move", say("do.try_move") * listed, say("replay.try_move"))
        if look and look.hint:
            yield Offer("answer")
            yield Offer("next", say("do.go_on"))
        else:
            yield Offer("answer", say("do.answer" if look else "do.hint"), say("replay.answer"))
        yield Offer("mistake", say("do.next_mistake"))

    async def act(self, action: Action) -> Go:
        a_round, look = len(self._saved.record.seating.order), self._look
        steps = {
            "turn_on": 1,
            "next": 1,
            "turn_back": -1,
            "round_on": a_round,
            "round_back": -a_round,
        }
        steps |= {"end": self._last, "start": -self._last, "seek": action.number - self._turns}
        was_playing = self._autoplaying.is_set()
        self._autoplaying.clear()
        match action.id:
            case step if step in steps:
                self._has_stepped = True
                self._seek(self._turns + steps[step])
            case "autoplay" if not was_playing:
                self._seek(0 if self._turns == self._last else self._turns)
                self._autoplaying.set()
            case "chart":
                chart = ChartPage(self.user, self._commentator, self._come_back)
                return Back() if self._chart_below else Open(chart)
            case "analyse":
                made = look.step if look else len(self._saved.record.until(self._turns).steps)
                return Open("/position", (self._saved, made))
            case "play_from":
                return self._play_from_here()
            case "mistake":
                return await self._next_mistake()
            case "try_move":
                self._look_at(self._next_choice())
            case "answer":
                await self._answer(look if look and not look.hint else self._next_choice(), None)
            case "move" if look and (move := action.move) and not isinstance(move, Roll):
                played(Variation.at(look.position), move)
                await self._answer(look, move)
        return None

    def back(self) -> Go:
        if not (self._look and self._has_stepped):
            return None
        self._seek(self._turns)
        return STAY

    async def _show(self) -> Go:
        game = self.game
        while True:
            update = await game.next()
            view, look = update.view, self._look
            if game.behind or view.position.turns != self._turns:
                continue
            if look:
                moment = look.moment(view)
                ranking = look.hint and look.ranking(moment.narrator(self.say), look.hint)
                game.present(moment, ranking or Choose())
            else:
                game.skipping = False
                moment = await game.animate(update, self._saved.seats, pauses=False)
                game.present(replace(moment, recent=bool(view.turns)))

    async def _coach(self) -> Go:
        try:
            await self._commentator.go_through(self.user.coach)
        except ProblemError:  # it is told if the player asks for a mistake
            self._coach_is_silent = True
        self.game.changed()
        return await super().run()

    async def _autoplay(self) -> Go:
        while True:
            await self._autoplaying.wait()
            self._seek(self._turns + 1)
            if self._turns == self._last:
                self._autoplaying.clear()
            await asyncio.sleep(TURN_SECONDS)

    def _commentary(self, moment: Moment) -> Phrase | None:
        say, narrator = self.say, moment.narrator(self.say)
        if not (turn := moment.last_turn):
            return None
        told, turns = narrator.turn(turn), len(moment.view.turns)
        if loss := sum(each.loss for each in self._commentator.mistakes if each.turn == turns):
            mistake = say("replay.mistake", loss=percent(say, loss))
            return Phrase(mistake if self.user.in_lines else f"{mistake} {told}", "danger")
        return Phrase(f"{told} {narrator.verdict()}" if moment.view.position.finished else told)

    def _place(self, at: int | Decision) -> tuple[int, SecondLook | None]:
        if isinstance(at, int):
            return min(at, self._last), None
        return at.position.turns, self._commentator.choice_at(at.step)

    async def _come_back(self, at: int | Decision) -> Go:
        self._seek(*self._place(at))
        return Back()

    def _seek(self, turns: int, look: SecondLook | None = None) -> None:
        turns = max(0, min(turns, self._last))
        if (turns, look) != (self._turns, self._look):
            self._turns, self._look = turns, look
            self.game.skip()
            self.game.busy = True
            self.game.submit(Seek(turns))

    def _look_at(self, look: SecondLook) -> None:
        self._seek(look.position.turns, look)

    def _next_choice(self) -> SecondLook:
        if not (look := self._commentator.next_choice(self._turns, self._look)):
            raise ProblemError("replay.no_choice")
        return look

    async def _next_mistake(self) -> Go:
        await self._commentator.go_through(self.user.coach)
        if not (look := self._commentator.next_mistake(self._turns, self._look)):
            return Notice((self.say("review.flawless"),), "text")
        self._look_at(look)
        return None

    async def _answer(self, look: SecondLook, tried: Move | None) -> None:
        self._look_at(await self._commentator.answered(self.user.coach, look, tried))

    def _play_from_here(self) -> Go:
        record = self._saved.record.until(self._turns)
        if record.position.finished:
            raise ProblemError("replay.over")
        return Restart(
            Open("/table", Saved("", second_try(record, self._saved.seat), datetime.now()))
        )


def second_try(record: Record, seat: int | None) -> Record:
    """The same position as a game of its own, with new dice. Knowing the first try is a help."""
    players = list(record.players)
    if seat is not None:  # the other people are not here to play
        players = [
            Player(DEFAULT_HORSE, player.name) if player.human and number != seat else player
            for number, player in enumerate(players)
        ]
    if not any(player.human for player in players):
        seat = record.seating.owner(record.position.colour) or 0
        players[seat] = players[seat]._replace(kind=HUMAN)
    fresh = Record(record.seating, tuple(players), record.length, record.steps)
    return marked_helped(fresh)
