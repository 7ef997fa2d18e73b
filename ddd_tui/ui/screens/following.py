"""From the table to the widgets: updates come down the link, and are shown in turn."""

import asyncio
from dataclasses import replace
from typing import TYPE_CHECKING

from ddd_tui.bus.commands import PlayOut, Rematch, Undo
from ddd_tui.bus.link import Link
from ddd_tui.bus.updates import Happened, Refused, Updated
from ddd_tui.bus.view import View
from ddd_tui.engine import Phase
from ddd_tui.engine.outcomes import Outcome
from ddd_tui.ui.play.cursors import Asking, Cursor, Picking, Placing, Typing
from ddd_tui.ui.play.pacing import Beat, beats
from ddd_tui.ui.play.playback import Playback
from ddd_tui.ui.play.scene import Note, Scene
from ddd_tui.ui.screens.board import BoardScreen

if TYPE_CHECKING:
    from ddd_tui.ui.screens.podium import PodiumScreen


class FollowingScreen(BoardScreen):
    def __init__(self, link: Link) -> None:
        super().__init__()
        self.link = link
        self.playback = Playback()
        self.revision = 0
        self._in_view = asyncio.Event()
        self._in_view.set()  # so that the first view can be there for the first frame
        self._reply: asyncio.Future[str] | None = None
        self._hurrying_to_podium = False
        self._others_played = False
        self._at_rest = False

    def on_mount(self) -> None:
        self.run_worker(self._listen())
        self.run_worker(self._follow())

    def on_unmount(self) -> None:
        self.link.close()

    def on_screen_resume(self) -> None:
        self._in_view.set()

    def on_screen_suspend(self) -> None:
        self._in_view.clear()

    async def _listen(self) -> None:
        async for update in self.link:
            if isinstance(update, Refused):
                self._refused(update)
            else:
                self.playback.add(update)
        await self._in_view.wait()
        self.finish(None)  # the table has closed

    async def _follow(self) -> None:
        while True:
            update = await self.playback.next()
            await self._in_view.wait()
            if update.happened is Happened.NOTED and self.scene:
                self._note(update)
            elif update.view.position.finished or not self._hurrying_to_podium:
                await self.show(update)

    def _note(self, update: Updated) -> None:
        """The cursor stays where it is, unless a bot has taken the seat or left it."""
        assert self.scene
        seats, view = self.link.seats, update.view
        if self._at_rest and view.asks(seats) == self.scene.view.asks(seats):
            self.present(replace(self.scene, view=view))
        elif not self.playback.behind:
            self.settle(update)

    async def show(self, update: Updated) -> None:
        self._at_rest = False
        view, moved = update.view, update.happened is Happened.MOVED
        scene = Scene(view, self.link.seats, update.happened, recent=moved)
        decided = moved and view.turns[-1].outcome.winner is not None
        if decided or not self.link.seats:  # someone who only watches skips one step at a time
            self.playback.slow_down()

        def show(beat: Beat) -> None:
            self.present(replace(scene, motion=beat.motion))

        if not self._hurrying_to_podium:
            before = self.scene.view if self.scene else None
            await self.playback.play(beats(update, before, self.link.seats, self.speed), show)
        self._others_played |= moved and scene.actor not in self.link.seats
        if not (self.playback.skipping and self.playback.behind):
            self.after_showing(view)
        if view.position.finished:
            self.settle(update)
            await self.conclude(update)
        elif decided:
            await self.decided(scene)
            self.settle(update)
        elif not await self.is_passing(view):
            self.settle(update)

    def after_showing(self, view: View) -> None:
        """Called for each view that the player has had time to see."""

    async def is_passing(self, view: View) -> bool:
        """Whether the game has gone on, so that this view is not worth coming to rest on."""
        return self.playback.behind

    def settle(self, update: Updated) -> None:
        """Come to rest on a view, and ask whatever it asks."""
        self.revision = update.revision
        self._at_rest = not (self.playback.behind or self._hurrying_to_podium)
        cursor = self.cursor_for(update.view) if self._at_rest else None
        self.playback.playing = self.playback.behind
        problems = self.app.take_problems()
        note = Note(problems) if problems else None
        self.present(Scene(update.view, self.link.seats, update.happened, cursor, note=note))
        if cursor:
            if self._others_played and self.app.settings.bell:
                self.app.bell()
            self._others_played = False

    def cursor_for(self, view: View) -> Cursor | None:
        position = view.position
        if view.real_dice and position.phase is Phase.ROLL:
            return Typing(position.hand)
        if not view.asks(self.link.seats):
            return None
        return Placing.begin(view.choices) if position.roll else Picking.begin(position)

    async def ask(
        self, scene: Scene, title: str, *options: str, about: Outcome | None = None
    ) -> str:
        """Put a question in place of the prompt, and wait for the answer."""
        self.playback.playing = False
        self.playback.slow_down()
        self._reply = asyncio.get_running_loop().create_future()
        self.present(replace(scene, cursor=Asking(title, options, about=about)))
        return await self._reply

    def reply(self, option: str) -> None:
        if self._reply and not self._reply.done():
            self._reply.set_result(option)

    async def decided(self, scene: Scene) -> None:
        """The winner is known, but places are still open."""
        options = ("won.play_on",) if scene.view.real_dice else ("won.play_on", "won.skip")
        if await self.ask(scene, scene.narrator(self.say).verdict(), *options) == "won.skip":
            self._hurrying_to_podium = True
            if self.link.seats:
                self.link.send(PlayOut())

    async def conclude(self, update: Updated) -> None:
        self._hurrying_to_podium = False
        await self._in_view.wait()
        podium = self.podium_for(Scene(update.view, self.link.seats))
        match await self.app.push_screen_wait(podium):
            case "rematch":
                self.link.send(Rematch(update.revision))
            case "undo":
                self.link.send(Undo(update.revision))
            case _:
                self.link.close()

    def podium_for(self, scene: Scene) -> "PodiumScreen":
        from ddd_tui.ui.screens.podium import PodiumScreen

        return PodiumScreen(scene, self.link.host)

    def _refused(self, refused: Refused) -> None:
        if self.scene and not self.playback.playing:
            cursor = self.scene.cursor or self.cursor_for(self.scene.view)
            note = Note(self.say.problem(refused.problem))
            self.present(replace(self.scene, cursor=cursor, note=note))
