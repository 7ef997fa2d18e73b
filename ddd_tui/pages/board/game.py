"""What is on the board, and the updates that are yet to be shown there.

The table never waits for this, and may be several turns ahead.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace

from ddd_tui.bus.commands import Command, EnterRoll, Play
from ddd_tui.bus.link import Link, Reply, replied
from ddd_tui.bus.problems import LATE, ProblemError, ProblemKind
from ddd_tui.bus.updates import Happened, Updated
from ddd_tui.bus.view import View
from ddd_tui.config.settings import Speed
from ddd_tui.engine import Move, Phase, Position, Roll
from ddd_tui.pages.blocks.game import Ask, Asked, Beat, Choose, Moment, RankedMoves
from ddd_tui.pages.board.pacing import beats
from ddd_tui.pages.page import Signal
from ddd_tui.pages.user import User

# A whole game between bots on the longest track fits. Beyond that the oldest updates go unseen.
_LONGEST = 1000
_ECHO_SECONDS = 1


class ShownGame:
    """The state that a board page's parts share. One of them presents its updates."""

    def __init__(self, user: User) -> None:
        self.user = user
        self.changed = Signal()
        self.moment: Moment | None = None
        self.beat: Beat | None = None
        self.seats = frozenset[int]()
        """Those that are played from here."""
        self.revision = 0
        """Of the update that the player is answering."""
        self.question = 0
        self.calls = 0
        self.busy = True
        """Whether more must be shown before the next action. A bot's thinking does not count."""
        self.skipping = False
        self.submit: Callable[[Command], Reply] = lambda command: replied(LATE)
        self.in_sight = asyncio.Event()
        self._asked: Asked | None = None
        self._aside: Ask | RankedMoves | None = None
        self._reply: asyncio.Future[str] | None = None
        self._waiting: deque[Updated] = deque(maxlen=_LONGEST)
        self._added = 0
        self._woken = asyncio.Event()

    @property
    def asked(self) -> Asked | None:
        return None if self.moment and self.moment.answered else self._aside or self._asked

    @property
    def asks_aside(self) -> bool:
        return isinstance(self._aside, Ask)

    @property
    def behind(self) -> bool:
        return bool(self._waiting)

    # From the table

    def add(self, update: Updated) -> None:
        self._waiting.append(update)
        self._added += 1
        self.busy |= not (self.beat or self._reply)
        self._wake()

    async def listen(self, link: Link) -> None:
        """Take a link's updates, and send it commands. Cancelling this closes it."""
        self.seats, self.submit = link.seats, link.send
        with closing(link):
            async for update in link:
                self.add(update)

    async def next(self) -> Updated:
        """The next update, once the board is in sight."""
        while not self._waiting:
            self.rest()
            await self._woken.wait()
        await self.in_sight.wait()
        return self._waiting.popleft()

    async def moved_from(self, position: Position | None) -> View:
        """Wait until the board shows another position."""
        while not self.moment or self.moment.view.position is position:
            await self._woken.wait()
        return self.moment.view

    async def more_within(self, seconds: float) -> bool:
        """Whether another update is waiting, or comes in so long."""
        await self._wait_for(lambda: self.behind, seconds)
        return self.behind

    # Showing

    def present(self, moment: Moment, asked: Asked | None = None) -> None:
        self._show(moment, None, asked)
        self.question += 1
        self._wake()
        self.changed()

    def present_update(self, update: Updated, *, asking: bool = True) -> None:
        """Come to rest on an update, and ask whatever it asks."""
        view, self.revision = update.view, update.revision
        rolls = view.real_dice and view.position.phase is Phase.ROLL
        asks = asking and (rolls or view.asks(self.seats))
        self.present(Moment(view, self.seats, update.happened), Choose() if asks else None)

    def revise(self, view: View) -> None:
        """The position is the same, and so is the question."""
        assert self.moment
        self.moment = replace(self.moment, view=view, happened=Happened.NOTED)
        self.changed()

    def rest(self) -> None:
        self.skipping = False
        if self.busy or self.beat:
            self.busy, self.beat = False, None
            self.changed()

    async def animate(
        self, update: Updated, seats: frozenset[int], *, pauses: bool = True
    ) -> Moment:
        """Show how an update came about, until the player skips. Gives the moment shown."""
        user, before = self.user, self.moment.view if self.moment else None
        moment = Moment(update.view, seats, update.happened, update.happened is Happened.MOVED)
        if user.in_lines:
            self.present(moment)
            return moment
        for beat in beats(
            update, before, seats, Speed.OFF if user.hurried else user.settings.speed
        ):
            if not self.skipping and (pauses or beat.kind):
                self._show(moment, beat, None)
                self.busy = False
                self._wake()
                self.changed()
                await self._wait_for(lambda: self.skipping, beat.seconds)
        return moment

    async def ask(self, moment: Moment, question: Ask) -> str:
        """Wait for the id of one of its options."""
        self._reply = reply = asyncio.Future[str]()
        self.present(moment, question)
        self.rest()
        try:
            return await reply
        finally:
            self._reply = None

    # From the player

    def ask_aside(self, asked: Ask | RankedMoves | None) -> None:
        """Put this in front of what is asked, until it is answered or out of date."""
        self.question += isinstance(asked, Ask) or isinstance(self._aside, Ask)
        self._aside = asked

    def take_reply(self, id_: str) -> bool:
        """Note an option of a question. False if it was aside, and so is for a part to obey."""
        if self._aside or not self._reply:
            self.ask_aside(None)
            return False
        self.busy = True
        if not self._reply.done():  # its time may have run out this instant
            self._reply.set_result(id_)
        self._reply = None
        return True

    def skip(self) -> None:
        """Show nothing more until playback has caught up."""
        if self.beat:
            self.skipping = self.busy = True
            self._wake()

    async def answer(self, step: Move | Roll) -> None:
        assert self.moment
        moment, seat = self.moment, self.moment.view.position.mover
        self.moment = replace(moment, answered=True)
        try:
            if isinstance(step, Roll):
                await self.send(EnterRoll(step, self.revision))
            elif seat is not None:
                await self.send(Play(seat, step, self.revision))
        except ProblemError:
            self.moment = replace(self.moment, answered=False)
            raise

    async def send(self, command: Command) -> None:
        """Raises the refusal. Otherwise it waits for the update, which may come after the reply."""
        added = self._added
        await self.check(command)
        await self._wait_for(lambda: self._added > added, _ECHO_SECONDS)

    async def check(self, command: Command) -> None:
        """Raises the refusal."""
        if refusal := await asyncio.shield(self.submit(command)):
            raise (
                ProblemError("board.illegal", rule=refusal)
                if refusal.kind is ProblemKind.ILLEGAL
                else ProblemError.of(refusal)
            )

    def _show(self, moment: Moment, beat: Beat | None, asked: Asked | None) -> None:
        """A question about resigning or leaving stands while others move. One about a move goes."""
        stands = isinstance(self._aside, Ask) and not self._aside.about
        if not stands or isinstance(asked, Ask) or moment.view.decided:
            self._aside = None
        self.moment, self.beat, self._asked = moment, beat, asked

    def _wake(self) -> None:
        self._woken.set()
        self._woken.clear()

    async def _wait_for(self, condition: Callable[[], bool], seconds: float) -> None:
        if not condition():
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while not condition():
                        await self._woken.wait()
