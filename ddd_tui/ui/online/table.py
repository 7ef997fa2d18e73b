"""A game on a server: the game screen, with the clock, the chat and whoever else is there."""

from dataclasses import replace

from rich.cells import cell_len
from textual import events, getters
from textual.app import ComposeResult

from ddd_tui.bus.club import Visit
from ddd_tui.bus.commands import PlayOut
from ddd_tui.bus.ledger import GUEST_MARK
from ddd_tui.bus.link import Link
from ddd_tui.bus.problems import Problem
from ddd_tui.bus.rooms import RoomView
from ddd_tui.bus.view import View
from ddd_tui.ui.drawing.text import Line, Span
from ddd_tui.ui.online.base import ClubApp
from ddd_tui.ui.online.podium import OnlinePodium
from ddd_tui.ui.online.talk import TYPING_HINTS, ChatLog, Status, TalkLine
from ddd_tui.ui.online.ticker import follow
from ddd_tui.ui.play.prompts import Prompter
from ddd_tui.ui.play.scene import Scene
from ddd_tui.ui.screens.game import GameScreen
from ddd_tui.ui.screens.main_menu import MainMenu
from ddd_tui.ui.screens.podium import PodiumScreen
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.painted import Pointed

_SHORT_OF_TIME = 10
_BOT_SECONDS = 0.1


class TableScreen(GameScreen):
    app = getters.app(ClubApp)

    def __init__(self, visit: Visit, link: Link) -> None:
        super().__init__(link)
        self.visit = visit
        self.talk = TalkLine(visit)
        self._chat_log: ChatLog | None = None

    @property
    def room(self) -> RoomView:
        return self.visit.room.value

    def body(self) -> ComposeResult:
        yield from super().body()
        yield self.talk

    def on_mount(self) -> None:
        self.run_worker(follow(self.visit, self.fill))
        if isinstance(menu := self.app.screen_stack[0], MainMenu):  # also if it came by the lobby
            menu.call_later(menu.note_game)

    def on_talk_line_changed(self) -> None:
        self.fill()

    async def on_key(self, event: events.Key) -> None:
        if self._wake() and event.key != "escape":
            event.prevent_default()
            event.stop()

    def on_pointed(self, event: Pointed) -> None:
        if event.clicked:
            self._wake()

    def present(self, scene: Scene) -> None:
        away = self.room.away | self.room.covered
        super().present(scene if away == scene.away else replace(scene, away=away))
        covered = self.room.seat in self.room.covered
        self.talk.rest_on(Status(self._news(scene, covered), self._onlookers()), urgent=covered)
        # The line lies over the commentary's second row, and gives way when that is needed.
        note = self.commentary.state
        crowded = note is not None and cell_len(note.text) > self.size.width - 4 > 0
        self.talk.give_way(crowded and not covered)
        if self.room.company:
            self._show_log()

    def heading(self, scene: Scene) -> Line:
        heading = super().heading(scene)
        if (code := self.app.club.return_code) and self.link.seats and self.room.company:
            # The line that spells it out gives way to the chat. The waiting room showed the seal.
            turn = Prompter(self.say, scene).heading()
            heading = (Span(self.say("table.code", code=code) + " · ", "dim"), *turn)
        seconds = self.room.seconds_left
        if seconds is None or self.playback.playing:
            return heading
        pen = "danger bold" if seconds <= _SHORT_OF_TIME else "text"
        return (*heading, Span(" · ", "dim"), Span(self.say("table.clock", seconds=seconds), pen))

    def hints(self, scene: Scene) -> tuple[KeyHint, ...]:
        if self.talk.draft is not None:
            return TYPING_HINTS
        *others, menu = super().hints(scene)
        return (*others, *self.talk.hints, menu)

    async def is_passing(self, view: View) -> bool:
        """A busy server paints a move and the bots' answers to it as one picture."""
        people = frozenset(seat for seat, player in enumerate(view.players) if player.human)
        if self.app.hurried and not view.real_dice and not view.asks(people):
            return await self.playback.more_within(_BOT_SECONDS)
        return await super().is_passing(view)

    async def decided(self, scene: Scene) -> None:
        """Nobody can skip to the podium while others play on, but they can hand their seat over."""
        if not self._among_people(scene):
            await super().decided(scene)
        elif self.link.seats and self.room.seat not in self.room.covered:
            verdict = scene.narrator(self.say).verdict()
            if await self.ask(scene, verdict, "won.play_on", "table.hand_over") != "won.play_on":
                self.link.send(PlayOut())

    def podium_for(self, scene: Scene) -> PodiumScreen:
        return OnlinePodium(self.visit, scene, self.link.host)

    def action_leave(self) -> None:
        scene = self.scene
        if scene and self.link.seats and self._among_people(scene) and not self.room.result:
            self.app.problems.append(
                Problem("table.left_rated" if self.room.rated else "table.left")
            )
        super().action_leave()

    def finish(self, result: str | None) -> None:
        if not self.is_active:
            return
        if self.visit.link is not self.link and not self.visit.room.closed:
            self.app.switch_screen(self.app.screen_for(self.visit))
        else:
            self.app.problems += filter(None, [self.visit.farewell])
            super().finish(result)

    def _among_people(self, scene: Scene) -> bool:
        """Whether any person's seat is played from another terminal."""
        players = enumerate(scene.view.players)
        return any(player.human and seat not in self.link.seats for seat, player in players)

    def _wake(self) -> bool:
        covered = self.room.seat in self.room.covered
        if covered:
            self.visit.wake()
        return covered

    def _news(self, scene: Scene, covered: bool) -> Line:
        room, narrator = self.room, scene.narrator(self.say)
        if covered:
            return (Span(self.say("table.wake"), "danger bold"),)
        guest_away = any(
            narrator.name(seat).startswith(GUEST_MARK) for seat in room.away | room.covered
        )
        if guest_away and not self.link.seats and self.app.club.person.guest:
            return (Span(self.say("table.your_seat"), "accent"),)
        if (seat := scene.view.position.mover) in room.away and room.deadline:
            return (Span(self.say("table.waiting_for", name=narrator.name(seat)), "accent"),)
        if (code := self.app.club.return_code) and (self.link.seats or self.link.host):
            return (Span(self.say("table.return", command=self.app.address.joining(code)), "dim"),)
        if room.covered:
            names = ", ".join(map(narrator.name, sorted(room.covered)))
            return (Span(self.say("table.covered", names=names), "dim"),)
        return ()

    def _onlookers(self) -> str:
        room = self.room
        facts = [self.say("table.rated")] * room.rated
        if room.watchers:
            facts.append(self.say("table.watchers", count=len(room.watchers)))
        return " · ".join(facts)

    def _show_log(self) -> None:
        if self._chat_log is None:  # most games never have company, and do without the widget
            self._chat_log = ChatLog()
            self.query_one("#side").mount(self._chat_log)
        self._chat_log.show(() if self.app.settings.muted else self.room.chat)
