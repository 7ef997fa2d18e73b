"""The game screen's policy for a game in a server's room."""

import asyncio
from dataclasses import replace

from rich.cells import cell_len
from textual.app import ComposeResult

from ddd_tui.bus.commands import PlayOut, Reclaim, Undo
from ddd_tui.bus.link import Link
from ddd_tui.bus.problems import Problem
from ddd_tui.bus.room_view import PlayingView
from ddd_tui.bus.updates import Happened, Updated
from ddd_tui.bus.view import View
from ddd_tui.client.room import RoomClient
from ddd_tui.runtime.tasks import first_of
from ddd_tui.ui.drawing.text import Line, Span
from ddd_tui.ui.model.prompts import Prompter
from ddd_tui.ui.model.room_status import RoomStatus
from ddd_tui.ui.model.scene import Note, Scene
from ddd_tui.ui.screens.base import REQUESTS
from ddd_tui.ui.screens.game.key_hints import buttons_for
from ddd_tui.ui.screens.game.policy import GamePolicy
from ddd_tui.ui.screens.online.podium import RoomPodiumScreen
from ddd_tui.ui.screens.online.room_stream import RoomResult, handed_on, read_or_tick
from ddd_tui.ui.services import Online
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.board import Board
from ddd_tui.ui.widgets.details_sheet import Section
from ddd_tui.ui.widgets.online.chat_line import ChatLine, StatusLine
from ddd_tui.ui.widgets.online.chat_log import ChatLog

_SHORT_OF_TIME = 10
_BOT_SECONDS = 0.1
_CHAT_SHOWN = 20
_NEXT_GAME = "next game"


class RoomPolicy(GamePolicy[RoomResult]):
    """A game with a clock, a chat and whoever else is in the room.

    It reads the room's stream for as long as that shows a game. The game's updates go down a link
    to the controller, which takes its time over them, and all else is shown at once.
    """

    def __init__(self, online: Online, room: RoomClient) -> None:
        self._online = online
        self._room = room
        self._status = RoomStatus.of(room.view)
        self._link = Link(room.view.role, room.send)
        self._chat = ChatLine(room)
        self._chat_log: ChatLog | None = None
        self._podium: RoomPodiumScreen | None = None

    async def run(self) -> None:
        await first_of(self.game.follow(self._link), self._read_room())
        self._show_room()
        self.screen.finish(handed_on(self._room))

    async def _read_room(self) -> None:
        room = self._room
        update = room.view.update
        while self._reads_on:
            before, self._status = self._status, RoomStatus.of(room.view)
            if update:
                self._link.role = room.view.role
                self._link.put(update)
            if self._podium and self._playing:  # a match goes on, whoever still looks at the last
                self._podium.finish(_NEXT_GAME)
            if self._podium or not update or self._status != before:  # else playback will draw
                self._show_room()
            update = room.new_update if await read_or_tick(room) else None

    @property
    def shares_a_game(self) -> bool:
        return self._room.view.shares_a_game

    @property
    def _reads_on(self) -> bool:
        return self._room.view.update is not None

    @property
    def _playing(self) -> bool:
        """Whether the room has a game under way, whatever the screen has got to."""
        update = self._room.view.update
        return update is not None and not update.view.position.finished

    def _show_room(self) -> None:
        if self._podium:
            self._podium.show_room()
        else:
            self.screen.fill()

    # The course of the game

    async def show(self, update: Updated) -> None:
        """Somebody who comes back to a game that has a winner is asked again how to go on."""
        if update.happened is Happened.SHOWN and update.view.races_for_places and self.game.seats:
            await self.decided(Scene(update.view, self.game.seats))
        await super().show(update)

    async def is_passing(self, view: View) -> bool:
        """A busy server paints a move and the bots' answers to it as one picture."""
        if self.screen.context.display.busy and not view.real_dice and not view.asks(_people(view)):
            return await self.game.playback.more_within(_BOT_SECONDS)
        return await super().is_passing(view)

    async def decided(self, scene: Scene) -> None:
        """Nobody can skip to the podium while others play on, but they can hand their seat over."""
        game = self.game
        if _people(scene.view) <= game.seats:
            await super().decided(scene)
        elif game.seats - self._status.absent - scene.view.covered:
            options = ["won.play_on", "table.hand_over"]
            if scene.view.position.seating.players == 2 or scene.view.winner in game.seats:
                options.reverse()  # no later place can change their result
            verdict = scene.narrator(self.say).verdict()
            if await game.ask(scene, verdict, *options) != "won.play_on":
                game.send(PlayOut())

    def finished(self, scene: Scene) -> None:
        if self._playing:
            return
        self._chat.action_cancel()
        may_rematch = not self._link.role.watches
        self._podium = RoomPodiumScreen(self._online, self._room, scene, may_rematch)
        self._podium.show_room()
        self.screen.app.push_screen(self._podium, self._chosen)

    def _chosen(self, choice: str | None) -> None:
        self._podium = None
        if choice == _NEXT_GAME or self._room.closed:  # then it is about to finish, with the reason
            return
        if choice == "rematch":
            self.screen.start(self._rematch, group=REQUESTS)
        elif choice == "undo":
            self.game.send(Undo(self.game.revision))
        else:
            self.screen.finish(None)

    async def _rematch(self) -> None:
        """If it is granted, the stream goes on with a new game or with the waiting room."""
        if refusal := await asyncio.shield(self._room.rematch()):
            self.screen.finish(refusal)

    # The player's input

    def takes_key(self, key: str) -> bool:
        return self._reclaim() and key != "escape"

    def takes_pointer(self, target: object, clicked: bool) -> bool:
        return clicked and self._reclaim()

    def leave(self) -> None:
        view, seats = self._room.view, self.game.seats
        if (
            isinstance(view.stage, PlayingView)
            and seats - view.stage.update.view.forfeits
            and _people(view.stage.update.view) - seats
        ):
            self.screen.finish(Problem("table.left_rated" if view.rated else "table.left"))
        else:
            super().leave()

    @property
    def _timed_out(self) -> bool:
        """Whether a bot plays for this player, because their time ran out."""
        return bool(self.game.seats & self._status.absent)

    def _reclaim(self) -> bool:
        if self._timed_out:
            self.game.send(Reclaim())
        return self._timed_out

    # What is shown

    def body(self, board: Board) -> ComposeResult:
        self.screen.chat = self._chat
        yield board
        yield self._chat

    def as_shown(self, scene: Scene) -> Scene:
        away = self._status.away | self._status.absent
        return replace(scene, away=away) if away else scene

    def draw(self, board: Board, scene: Scene) -> None:
        view = self._room.view
        status = StatusLine(self._news(scene), self._status.onlookers(self.say))
        self._chat.update(status, urgent=self._timed_out)
        super().draw(board, scene)
        # The line lies over the commentary's second row, and gives way when that is needed.
        note = board.commentary.state
        crowded = note is not None and cell_len(note.text) > self.screen.size.width - 4 > 0
        self._chat.give_way(crowded and (bool(scene.view.stalled) or not self._timed_out))
        if view.company:
            if self._chat_log is None:  # most games never have company, and do without the widget
                self._chat_log = ChatLog()
                board.add_panel(self._chat_log)
            self._chat_log.show(() if self.screen.context.settings.muted else view.chat)

    def commentary(self, prompter: Prompter) -> Note:
        """A small screen has no row for the chat's line, so the two share the commentary's."""
        usual, line = super().commentary(prompter), self._chat.status.line
        if not (self.screen.context.small and line) or prompter.scene.note:
            return usual
        if usual.text and line[0].pen == "dim" and not self._chat.has_news:
            return usual
        return Note("".join(span.text for span in line), line[0].pen)

    def sections(self, scene: Scene) -> tuple[Section, ...]:
        me, address = self._online.lobby.me, self._online.address
        facts = [self._status.onlookers(self.say)]
        if me.return_code and self.game.seats:
            facts.append(self.say("table.return", command=address.joining(me.return_code)))
        heard = () if self.screen.context.settings.muted else self._room.view.chat
        chat = tuple(f"{message.name}: {message.text}" for message in heard[-_CHAT_SHOWN:])
        return (Section("", tuple(facts)), Section(self.say("chat.title"), chat))

    def _news(self, scene: Scene) -> Line:
        if self._timed_out and self.screen.context.tapping:
            return (Span(self.say("tap.wake"), "danger bold"),)
        return self._status.news(self.say, scene, self._online.lobby.me, self._online.address)

    def heading(self, scene: Scene, usual: Line) -> Line:
        code = self._online.lobby.me.return_code
        if code and self.game.seats and self._room.view.company:
            # The line that spells it out gives way to the chat. The waiting room showed the seal.
            turn = Prompter(self.say, scene).heading()
            usual = (Span(self.say("table.code", code=code) + " · ", "dim"), *turn)
        seconds = self._room.seconds_left
        if seconds is None or self.game.playback.playing:
            return usual
        pen = "danger bold" if seconds <= _SHORT_OF_TIME else "text"
        return (*usual, Span(" · ", "dim"), Span(self.say("table.clock", seconds=seconds), pen))

    def hints(self, scene: Scene) -> tuple[KeyHint, ...]:
        *others, menu = super().hints(scene)
        return (*others, *self._chat.hints, menu)

    def buttons(self, scene: Scene) -> tuple[KeyHint, ...]:
        return buttons_for(scene, *self._chat.hints)


def _people(view: View) -> frozenset[int]:
    return frozenset(seat for seat, player in enumerate(view.players) if player.human)
