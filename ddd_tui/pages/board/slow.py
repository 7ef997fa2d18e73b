"""What a slow game has beside the board: what was missed, the time left, and the next game."""

from collections.abc import Iterator
from dataclasses import replace

from ddd_tui.bus.room_view import PlayingView
from ddd_tui.bus.updates import Happened, Updated
from ddd_tui.client.games import RoomLink
from ddd_tui.engine import Roll, Start, Take, apply, legal_moves
from ddd_tui.pages.blocks.club import TableTalk
from ddd_tui.pages.blocks.common import Offer, Phrase
from ddd_tui.pages.blocks.game import Board
from ddd_tui.pages.board.game import ShownGame
from ddd_tui.pages.board.page import Part, offering
from ddd_tui.pages.page import Back, Go, Replace
from ddd_tui.pages.room import people_of
from ddd_tui.pages.slow_games import next_turn
from ddd_tui.pages.view import Action, PageView
from ddd_tui.text.slow import time_left


class SlowTurns(Part):
    def __init__(self, game: ShownGame, room: RoomLink) -> None:
        super().__init__(game)
        self._room = room
        if (update := room.view.update) and room.view.role.seats and not update.view.conceded:
            for missed in since_last_turn(update, room.view.role.seats):
                game.add(missed)

    def adorn(self, view: PageView, board: Board) -> tuple[PageView, Board]:
        say, room, seconds = self.say, self._room.view, self._room.seconds_left
        left = "" if seconds is None else time_left(say, seconds)
        board = board._replace(clock=None, lead=left)
        if not isinstance(room.stage, PlayingView):
            return view, board
        now = room.stage.update.view
        is_shown = board.moment.view.position == now.position and not board.beat
        if not (is_shown and left and now.asks(people_of(now) - room.role.seats)):
            return self._while_playing(view, left), board
        name = board.moment.narrator(say).name(now.position.mover)
        words = say("slow.their_move", name=name, left=left)
        board = board._replace(moment=replace(board.moment, waiting=words))
        if moves := self.user.lobby.me.agenda.moves:
            offer = Offer("next_turn", say("do.next_turn"), say("slow.your_moves", count=moves))
        else:
            offer = Offer("next_turn", say("do.all_done"), say("slow.no_moves"))
        return view._replace(offers=(offer, *view.offers), parting=words, ends=True), board

    def _while_playing(self, view: PageView, left: str) -> PageView:
        """A phone has no room for the time in its heading."""
        if (talk := view.block(TableTalk)) and self.user.in_browser and left:
            view = view._replace(blocks=(talk._replace(status=Phrase(left, "dim")),))
        parting = self.say("slow.left", left=left) if left else ""
        return offering(view, *[Offer("next_turn")] * self.user.in_lines)._replace(parting=parting)

    async def act(self, action: Action) -> Go:
        if action.id != "next_turn":
            return None
        address = await next_turn(self.user, after=self._room.view.code)
        return Replace(address) if address else Back()


def since_last_turn(now: Updated, seats: frozenset[int]) -> Iterator[Updated]:
    """The updates that these seats would have had after their last decision, up to `now`."""
    view = now.view
    history, begin = list(view.record.history()), 0
    for index, (position, step) in enumerate(history):
        # After first place the computer may have decided for them.
        is_own = position.mover in seats and (position.winner is None or not view.position.finished)
        if is_own and not isinstance(step, Roll | Start) and len(legal_moves(position)) > 1:
            begin = index + 1
    steps = [(position, Happened.SHOWN) for position, _ in history[begin : begin + 1]]
    for position, step in history[begin:]:
        if not isinstance(step, Take):
            happened = Happened.ROLLED if isinstance(step, Roll) else Happened.MOVED
            steps.append((apply(position, step), happened))
    for position, happened in steps:
        if not position.finished:
            then = replace(view, position=position, turns=view.turns[: position.turns], choices=())
            yield Updated(now.revision, happened, then)
