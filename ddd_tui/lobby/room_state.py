"""Everything that is true of a room at one moment."""

import time
from collections.abc import Container
from dataclasses import dataclass, field
from typing import NamedTuple

from ddd_tui.bus.room_view import ChatMessage, RoomOptions
from ddd_tui.lobby.hosted_game import HostedGame
from ddd_tui.lobby.kinds import RULES_OF, GameRules
from ddd_tui.lobby.visitor import Visitor
from ddd_tui.lobby.waiting_room import WaitingRoom
from ddd_tui.runtime.timers import OneShotTimer
from ddd_tui.storage.server.games import StoredGame
from ddd_tui.storage.server.members import Member


class Waiting(NamedTuple):
    """People sit down for a game."""

    room: WaitingRoom


class Playing(NamedTuple):
    game: HostedGame


class Finished(NamedTuple):
    """The game still stands for those who look at it, while others wait for the next."""

    game: HostedGame
    next: WaitingRoom | None
    """`None` in a solo room, where a rematch waits for nobody."""


class Closed:
    """For good. The lobby has forgotten the room."""


Stage = Waiting | Playing | Finished | Closed


@dataclass
class RoomState:
    code: str
    options: RoomOptions
    countdown: OneShotTimer
    """To the start of the next game."""
    stage: Stage = field(default_factory=Closed)
    visitors: dict[int, Visitor] = field(default_factory=dict)
    """By member."""
    known: set[int] = field(default_factory=set)
    """Every member who has been here, has a seat, or is expected."""
    expected: set[int] = field(default_factory=set)
    """Members who were cut off from the waiting room, and are led back when they connect."""
    chat: list[ChatMessage] = field(default_factory=list)
    watchers_chat: list[ChatMessage] = field(default_factory=list)
    """What watchers said during a competitive game. It could be advice, so no player sees it."""
    lines_said: int = 0
    new_ids: dict[int, int] = field(default_factory=dict)
    """For those who have been here, and have since been stored or merged into another member."""

    @property
    def rules(self) -> GameRules:
        return RULES_OF[self.options.kind]

    @property
    def game(self) -> HostedGame | None:
        return self.stage.game if isinstance(self.stage, (Playing, Finished)) else None

    @property
    def waiting_room(self) -> WaitingRoom | None:
        match self.stage:
            case Waiting(room) | Finished(_, room):
                return room
        return None

    @property
    def players(self) -> set[int]:
        """The members who have a seat, here or away."""
        if isinstance(self.stage, Playing):
            return set(self.stage.game.stored.members)
        if waiting := self.waiting_room:
            return set(waiting.seats)
        if self.rules.result_seconds and isinstance(self.stage, Finished):
            return self.game.stored.members.keys() & self.visitors.keys() if self.game else set()
        return set(self.game.stored.members) if self.game else set()

    @property
    def competitive(self) -> bool:
        """Whether a game is under way in which advice would be cheating."""
        return isinstance(self.stage, Playing) and self.stage.game.stored.competitive

    @property
    def only_shows_result(self) -> bool:
        """Whether its game is over, no match goes on, and nobody has asked for another game."""
        if not isinstance(self.stage, Finished):
            return False
        waiting = self.stage.next
        return not (waiting and (waiting.match_players or any(map(self.waits, waiting.seats))))

    def waits(self, member: int) -> bool:
        """Whether they are here, and look at the waiting room."""
        return member in self.visitors and not self.visitors[member].at_game

    def keeps_busy(self, member: int) -> bool:
        """Whether they are here for a timed game that is under way, or can begin unasked."""
        if not self.rules.keeps_from_night or member not in self.visitors:
            return False
        if not (waiting := self.waiting_room):
            return isinstance(self.stage, Playing) and self.stage.game.waits_for(member)
        seat = waiting.seats.get(member)
        is_due = self.waits(member) or member in waiting.match_players
        return bool(seat) and seat is not waiting.opener and is_due

    def new_line(self, member: Member, text: str) -> ChatMessage:
        self.lines_said += 1
        return ChatMessage(self.lines_said, member.name, text, member.id, time.time())

    def is_for_watchers(self, line: ChatMessage) -> bool:
        return self.competitive and line.member not in self.players

    def add_chat(self, line: ChatMessage) -> None:
        chat = self.watchers_chat if self.is_for_watchers(line) else self.chat
        chat[:] = [*chat, line][-self.rules.chat_kept :]

    def drop_chat(self, members: Container[int | None]) -> None:
        for chat in (self.chat, self.watchers_chat):
            chat[:] = [line for line in chat if line.member not in members]

    def chat_for(self, member: int) -> tuple[ChatMessage, ...]:
        lines = self.chat if member in self.players else sorted((*self.chat, *self.watchers_chat))
        return tuple(lines)

    @property
    def last_game(self) -> StoredGame | None:
        """The one being played, or else the one before."""
        if self.game:
            return self.game.stored
        return self.waiting_room.last if self.waiting_room else None

    @property
    def game_id(self) -> str | None:
        return self.last_game.id if self.last_game else None
