"""Follows a link to a table: shows its updates in turn, and sends the player's answers back."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from ddd_tui.bus.commands import Command, EnterRoll, Play
from ddd_tui.bus.link import Link, Reply
from ddd_tui.bus.problems import Problem
from ddd_tui.bus.updates import Happened, Updated
from ddd_tui.bus.view import View
from ddd_tui.engine import Move, Phase, Roll
from ddd_tui.engine.forfeits import winner
from ddd_tui.engine.outcomes import Outcome
from ddd_tui.runtime.tasks import first_of
from ddd_tui.ui.context import AppContext
from ddd_tui.ui.game.pacing import Beat, beats
from ddd_tui.ui.game.playback import Playback
from ddd_tui.ui.model.cursors import Answer, Asking, Cursor, Picking, Placing, Typing
from ddd_tui.ui.model.scene import Note, Scene


class GameFlow(Protocol):
    """The points at which one way of playing departs from another."""

    async def show(self, update: Updated) -> None:
        """Show one update, usually by `GameController.play_through`. The next waits for this."""

    async def is_passing(self, view: View) -> bool:
        """Whether the game has gone on, so that this view is not worth coming to rest on."""

    async def decided(self, scene: Scene) -> None:
        """The winner is known, but places are still open. Playback waits for this."""

    def finished(self, scene: Scene) -> None:
        """The game is over, and its last move has been shown."""

    def heard(self, update: Updated) -> None:
        """An update has come, whether or not the screen is in view."""


class GameController:
    """Owns the scene that is on the screen, and calls `draw` with each new one.

    `on_seen` is called for each view that the player has had time to see. The `warnings` are shown
    when the game first comes to rest.
    """

    def __init__(
        self,
        context: AppContext,
        flow: GameFlow,
        draw: Callable[[Scene], None],
        on_seen: Callable[[View], None],
        ring_bell: Callable[[], None],
        warnings: Sequence[Problem] = (),
    ) -> None:
        self.scene: Scene | None = None
        self.playback = Playback()
        self.revision = 0
        """Of the update that the player is answering."""
        self.in_view = asyncio.Event()
        """Playback waits while this is clear, as it is while another screen covers the game."""
        self.in_view.set()  # so that the first view can be there for the first frame
        self._context = context
        self._flow = flow
        self._draw = draw
        self._on_seen = on_seen
        self._ring_bell = ring_bell
        self._warnings = warnings
        self._link: Link | None = None
        self._unanswered: set[Reply] = set()
        self._question: asyncio.Future[str] | None = None
        self._starting = True
        self._skipping_to_end = False
        self._others_played = False
        self._at_rest = False

    @property
    def seats(self) -> frozenset[int]:
        """Those that are played from this screen."""
        return self._link.seats if self._link else frozenset()

    @property
    def busy(self) -> bool:
        """Whether the last input has yet to show its effect. A bot's thinking is not waited for."""
        link, playback = self._link, self.playback
        if link is None:
            return self.scene is None
        if self._starting or self._unanswered or link.closed or link.behind:
            return True
        if self._question:
            return self._question.done()
        return playback.skipping if playback.playing else playback.behind

    # From the table

    async def follow(self, link: Link) -> None:
        """Show the link's updates until it closes. Cancelling this closes the link."""
        self._link, self.playback, self._starting = link, Playback(), True
        try:
            await first_of(self._listen(link), self._play())
        finally:
            link.close()

    def let_go(self) -> None:
        """After `follow`: nothing more will come from the table, so input need not wait for it."""
        self._link = None

    async def play_through(self, update: Updated) -> None:
        """Animate an update, and come to rest on it unless the game has gone on."""
        self._at_rest = False
        view, moved = update.view, update.happened is Happened.MOVED
        scene = Scene(view, self.seats, update.happened, recent=moved)
        decided = moved and _decides(view)
        if decided or not self.seats:  # someone who only watches skips one step at a time
            self.playback.slow_down()
        if not self._skipping_to_end:
            await self.animate(scene, self.beats_for(update, self.seats))
        self._others_played |= moved and scene.actor not in self.seats
        if not (self.playback.skipping and self.playback.behind):
            self._on_seen(view)
        if view.position.finished:
            self._settle(update)
            self._skipping_to_end = False
            await self.in_view.wait()
            self._flow.finished(Scene(view, self.seats))
        elif decided:
            await self._flow.decided(scene)
            self._settle(update)
        elif not await self._flow.is_passing(view):
            self._settle(update)

    def beats_for(self, update: Updated, seats: frozenset[int]) -> list[Beat]:
        """The frames and pauses that lead from the present scene to an update."""
        return beats(update, self.scene.view if self.scene else None, seats, self._context.speed)

    async def animate(self, scene: Scene, paced: list[Beat]) -> None:
        """Show a scene through these beats, or as many as come before the player skips."""
        await self.playback.play(
            paced, lambda beat: self.present(replace(scene, motion=beat.motion))
        )

    def skip_to_end(self) -> None:
        """Show nothing more until the game is over."""
        self._skipping_to_end = True

    def present(self, scene: Scene) -> None:
        self.scene = scene
        self._draw(scene)

    def take_warnings(self) -> Note | None:
        """The warnings as a note, the first time that they are asked for."""
        warnings, self._warnings = self._warnings, ()
        return Note(self._context.describe(*warnings)) if warnings else None

    def cursor_for(self, view: View) -> Cursor | None:
        """The cursor with which the player begins to answer a view, if it asks them anything."""
        position = view.position
        if view.real_dice and position.phase is Phase.ROLL:
            return Typing(position.hand)
        if not view.asks(self.seats):
            return None
        return Placing.begin(view.choices) if position.roll else Picking.begin(position)

    async def _listen(self, link: Link) -> None:
        async for update in link:
            self._flow.heard(update)
            self.playback.add(update)

    async def _play(self) -> None:
        while True:
            update = await self.playback.next()
            await self.in_view.wait()
            self._starting = False
            if update.view.conceded and self._link and not self._link.role.watches:
                self._skipping_to_end = not (self.scene and self.scene.view.position.finished)
            if update.happened is Happened.NOTED and self.scene:
                self._note(update)
            elif update.view.position.finished or not self._skipping_to_end:
                await self._flow.show(update)

    def _note(self, update: Updated) -> None:
        """The cursor stays where it is, unless a bot has taken the seat or left it."""
        assert self.scene
        if self._at_rest and update.view.asks(self.seats) == self.scene.view.asks(self.seats):
            self.present(replace(self.scene, view=update.view))
        elif not self.playback.behind:
            self._settle(update)

    def _settle(self, update: Updated) -> None:
        """Come to rest on a view, and ask whatever it asks."""
        self.revision = update.revision
        self._at_rest = not (self.playback.behind or self._skipping_to_end)
        cursor = self.cursor_for(update.view) if self._at_rest else None
        self.playback.playing = self.playback.behind
        note = self.take_warnings()
        self.present(Scene(update.view, self.seats, update.happened, cursor, note=note))
        if cursor:
            if self._others_played and self._context.settings.bell:
                self._ring_bell()
            self._others_played = False

    # From the player

    def steer(self, change: Callable[[Cursor], Cursor | Answer]) -> Move | Roll | None:
        """Apply an input to the cursor, if there is one. Returns the step that it chose, if any."""
        if not (self.scene and self.scene.cursor):
            return None
        result = change(self.scene.cursor)
        if not isinstance(result, Answer):
            if result != self.scene.cursor:
                self.present(replace(self.scene, cursor=result, note=None))
        elif not isinstance(result.value, str):
            return result.value
        elif self._question and not self._question.done():
            self._question.set_result(result.value)
        return None

    async def ask(
        self,
        scene: Scene,
        title: str,
        *options: str,
        about: Outcome | None = None,
        reason: str = "",
    ) -> str:
        """Put a question in place of the prompt, and wait for one of the options' message keys."""
        self.playback.playing = False
        self.playback.slow_down()
        self._question = question = asyncio.Future[str]()
        self.present(replace(scene, cursor=Asking(title, options, about=about, reason=reason)))
        try:
            return await question
        finally:
            if self._question is question:
                self._question = None

    def answer(self, step: Move | Roll) -> None:
        """Send the table a step, in answer to the scene."""
        assert self.scene
        if isinstance(step, Roll):
            self.send(EnterRoll(step, self.revision))
        elif (seat := self.scene.view.position.mover) is not None:
            self.send(Play(seat, step, self.revision))
        self.scene = replace(self.scene, answered=True)
        self.suspend_cursor()

    def suspend_cursor(self) -> None:
        """Leave the picture as it is, but give further keys nothing to confirm."""
        assert self.scene
        self.scene = replace(self.scene, cursor=None)

    def send(self, command: Command) -> None:
        """Send the table a command. If it is refused, the reason is shown under the board."""
        assert self._link
        reply = self._link.send(command)
        self._unanswered.add(reply)
        reply.add_done_callback(self._replied)

    def _replied(self, reply: Reply) -> None:
        self._unanswered.discard(reply)
        if reply.cancelled() or self._link is None or self._link.closed:
            return
        if (refusal := reply.result()) and self.scene and not self.playback.playing:
            cursor = self.scene.cursor or self.cursor_for(self.scene.view)
            note = Note(self._context.describe(refusal))
            self.present(replace(self.scene, cursor=cursor, note=note, answered=False))


def _decides(view: View) -> bool:
    """Whether the last move has given the game its winner, with something left to play for."""
    position, home = view.position, view.turns[-1].outcome.home
    if home is None or view.winner is None or view.conceded:
        return False
    return winner(position.seating, position.places[:-1], view.forfeits) is None
