"""What a game on a server has beside the board: its clock, its chat, and whoever else is there."""

from dataclasses import replace

from ddd_tui.bus.commands import Reclaim
from ddd_tui.bus.room_view import PlayingView
from ddd_tui.client.games import RoomLink
from ddd_tui.pages.blocks.club import TableTalk
from ddd_tui.pages.blocks.common import Offer, Phrase
from ddd_tui.pages.blocks.game import Board, Moment
from ddd_tui.pages.board.game import ShownGame
from ddd_tui.pages.board.page import Part, offering
from ddd_tui.pages.page import Go
from ddd_tui.pages.room import Talk
from ddd_tui.pages.view import Action, PageView


class Company(Part):
    """It shows the room as it is now, however far behind the playback is."""

    def __init__(self, game: ShownGame, room: RoomLink) -> None:
        super().__init__(game)
        self._room, self._talk = room, Talk(game.user, room)

    def adorn(self, view: PageView, board: Board) -> tuple[PageView, Board]:
        say, room, stage = self.say, self._room.view, self._room.view.stage
        away = absent = frozenset[int]()
        if isinstance(stage, PlayingView):
            # A forfeited seat cannot be taken back.
            away, absent = stage.away, stage.update.view.absent - stage.update.view.forfeits
        facts = [say("table.rated")] * room.rated
        facts += [say("table.watchers", count=len(room.watchers))] * bool(room.watchers)
        talk = self._talk.block()
        talk = talk._replace(
            status=self._status(board.moment, talk, absent), aside=" · ".join(facts)
        )
        view = offering(
            view, *self._talk.offers(), *[Offer("reclaim")] * bool(room.role.seats & absent)
        )
        code = self.user.lobby.me.return_code
        if code and room.role.seats and room.company:  # the chat covers the line that spells it out
            board = board._replace(lead=say("table.code", code=code))
        if away | absent:
            board = board._replace(moment=replace(board.moment, away=away | absent))
        clock = None if board.beat else self._room.seconds_left
        return view._replace(blocks=(talk,)), board._replace(clock=clock)

    async def act(self, action: Action) -> Go:
        if action.id == "reclaim":
            await self.game.send(Reclaim())
        return await self._talk.act(action) if action.id in ("say", "mute") else None

    def _status(self, moment: Moment, talk: TableTalk, absent: frozenset[int]) -> Phrase | None:
        say, room, name = self.say, self._room.view, moment.narrator(self.say).name
        if not isinstance(room.stage, PlayingView):
            return None
        if room.stage.awaits_guest and not room.role.seats and self.user.lobby.me.guest:
            return Phrase(say("table.your_seat"), "accent")
        if (
            seat := moment.view.position.mover
        ) in room.stage.away and room.seconds_left is not None:
            key = "table.waiting_for" if room.options.night is None else "night.waiting_for"
            return Phrase(say(key, name=name(seat)), "accent")
        if (others := absent - room.role.seats) and not talk.way_back:
            return Phrase(say("table.covered", names=", ".join(map(name, sorted(others)))), "dim")
        return None
