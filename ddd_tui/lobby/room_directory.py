"""Every room of a lobby, and the ways to open and find one."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.room_view import RoomKind, RoomOptions
from ddd_tui.engine.extras import match_id
from ddd_tui.lobby import codes
from ddd_tui.lobby.context import LobbyContext
from ddd_tui.lobby.events import Introduced, RoomClosed
from ddd_tui.lobby.kinds import Opener, TableWait
from ddd_tui.lobby.room import Room
from ddd_tui.lobby.room_state import Playing
from ddd_tui.lobby.visitor import Visitor
from ddd_tui.lobby.waiting_room import WaitingRoom, wait_after
from ddd_tui.runtime.log import log
from ddd_tui.storage.server import games, members, rooms
from ddd_tui.storage.server.games import StoredGame


class RoomDirectory:
    """Iterating gives the rooms, the oldest first."""

    def __init__(self, context: LobbyContext) -> None:
        self._context = context
        self._by_code: dict[str, Room] = {}
        self._by_member: dict[int, dict[str, Room]] = {}
        context.events.on(Introduced, self._note_member)
        context.events.on(RoomClosed, self._remove)

    def __iter__(self) -> Iterator[Room]:
        return iter(list(self._by_code.values()))

    def __len__(self) -> int:
        return len(self._by_code)

    def with_code(self, code: str) -> Room | None:
        return self._by_code.get(code)

    def with_game(self, game: StoredGame) -> Room | None:
        """Where it is played, or else where its match has gone on."""
        match = match_id(game.record)
        for room in (room for member in game.members for room in self.known_to(member)):
            hosted = room.state.game
            same_match = match and hosted and match_id(hosted.stored.record) == match
            if same_match or room.state.game_id == game.id:
                return room
        return None

    def visited_by(self, visitor: Visitor | None) -> Room | None:
        """`None` once the visit has ended."""
        return self._by_code.get(visitor.code) if visitor and not visitor.last_view else None

    def known_to(self, member: int) -> list[Room]:
        """Where somebody is or has been, has a seat, or is expected."""
        return list(self._by_member.get(member, {}).values())

    def ever_of(self, member: int) -> list[Room]:
        """Like `known_to`, but also under an id that they had before."""
        known = set(self.known_to(member))
        return [room for room in self if room in known or member in room.state.new_ids.values()]

    def note_new_id(self, old: int, new: int) -> None:
        """So that what they left in a room under the old one is deleted with them."""
        for state in (room.state for room in self.ever_of(old)):
            state.new_ids = {a: new if b == old else b for a, b in state.new_ids.items()} | {
                old: new
            }

    def seating(self, member: int) -> list[Room]:
        """Where somebody has a seat, but for slow games."""
        live = (room for room in self.known_to(member) if room.state.rules.is_live)
        return [room for room in live if member in room.state.players]

    def waiting(self) -> dict[Room, WaitingRoom]:
        """Those that have a waiting room, the oldest first."""
        others = (room for room in self._by_code.values() if type(room.state.stage) is not Playing)
        return {room: waiting for room in others if (waiting := room.state.waiting_room)}

    def of_kind(self, kind: RoomKind) -> Iterator[Room]:
        return (room for room in self if room.state.options.kind is kind)

    def under_way(self) -> list[StoredGame]:
        stages = (room.state.stage for room in self if room.state.rules.is_live)
        return [stage.game.stored for stage in stages if isinstance(stage, Playing)]

    def open_waiting(
        self, waiting: WaitingRoom, code: str = "", expected: Iterable[int] = ()
    ) -> Room:
        room = self._new_room(code, waiting.options)
        room.wait(waiting, expected)
        return room

    def open_playing(self, game: StoredGame) -> Room:
        """An invitation that nobody took up has become a solo game."""
        options = game.options if game.shared else replace(game.options, kind=RoomKind.SOLO)
        room = self._new_room(game.code, options)
        room.play(replace(game, code=room.state.code, options=options))
        return room

    def make_way_for(self, opener: Opener) -> None:
        """Close the oldest empty invitations that would put a new one over a limit.

        The limit on tables counts only the seats that are in use, so it does not bound these.
        """
        limits = self._context.limits
        empty = {
            room: waiting.opened_by
            for room, waiting in self.waiting().items()
            if isinstance(waiting, TableWait) and waiting.deserted
        }
        for most, rooms_counted in (
            (limits.max_tables, [r for r, by in empty.items() if by.member == opener.member]),
            (
                limits.max_per_address,
                [r for r, by in empty.items() if by.network == opener.network],
            ),
            (limits.max_connections, list(empty)),
        ):
            still_open = [room for room in rooms_counted if room.state.waiting_room]
            while len(still_open) >= most:
                still_open.pop(0).close(Problem("room.player_left"))

    async def restore(self) -> None:
        """Open again the shared games, matches and invitations that the last run left."""
        database = self._context.database
        for game in await database.read(games.unfinished_shared):
            if stored := await self._load(game):
                self.open_playing(stored)
        for code, options, config, opener, game_id in await database.read(rooms.load_all):
            if code in self._by_code:
                continue
            if game_id is None:
                waiting = TableWait(config, options, Opener(opener))
                member = await database.read(members.find, opener) if opener else None
                room = self.open_waiting(waiting, code, [member.id] if member else [])
                if member and not member.guest and options.opener_sits:
                    room.cut_off(room.enter(member), comes_back=True)
            elif await database.read(games.can_go_on, game_id) and (
                last := await self._load(game_id)
            ):
                self.open_waiting(wait_after(last), code, last.members)
            else:
                self._context.in_background(database.write(rooms.drop, code))

    async def _load(self, game: str) -> StoredGame | None:
        row = await self._context.database.read(games.load, game)
        try:
            return row.parse() if row else None
        except ProblemError:
            log("game-unreadable", game=game)
            return None

    def _new_room(self, code: str, options: RoomOptions) -> Room:
        """Under this code if it is free, and otherwise under a new one."""
        while not code or code in self._by_code:
            code = codes.table_code()
        room = self._by_code[code] = Room(self._context, code, options)
        return room

    def _note_member(self, event: Introduced) -> None:
        room = self._by_code[event.code]
        room.state.known.add(event.member)
        self._by_member.setdefault(event.member, {})[event.code] = room

    def _remove(self, event: RoomClosed) -> None:
        for member in self._by_code.pop(event.code).state.known:
            del self._by_member[member][event.code]
            if not self._by_member[member]:
                del self._by_member[member]
        self._context.in_background(self._context.database.write(rooms.drop, event.code))
        self._context.feed.note_change()
