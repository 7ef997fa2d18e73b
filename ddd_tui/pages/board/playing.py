"""A game in a room, at home or on a server."""

import asyncio
import shlex
from collections.abc import Callable
from contextlib import suppress

from ddd_tui.bus.commands import PlayOut, Resign, Undo
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.room_view import PlayingView, RoomView
from ddd_tui.bus.updates import Happened, Updated
from ddd_tui.bus.view import View
from ddd_tui.client.games import RoomLink, read_or_tick
from ddd_tui.engine.forfeits import winner
from ddd_tui.engine.record import OUTSIDE_BOT
from ddd_tui.pages.blocks.common import Offer, Phrase
from ddd_tui.pages.blocks.game import Ask, Board, Choose, Moment, RankedMoves
from ddd_tui.pages.board.coaching import Coaching
from ddd_tui.pages.board.game import ShownGame
from ddd_tui.pages.board.page import BoardPage, Part, offering
from ddd_tui.pages.page import Back, Go, Replace
from ddd_tui.pages.room import address_of_room, handed_on, leave_room, on_leaving, people_of
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, PageView
from ddd_tui.runtime.tasks import first_of

_BOT_SECONDS = 0.1
_SEAL_SHOWN = 12
RESULT_SECONDS = 2.5
"""A club night's game shows its result for so long."""


def game_page(user: User, room: RoomLink, *more: Callable[[ShownGame], Part]) -> BoardPage:
    game = ShownGame(user)
    parts = [PlayingPart(game, room), Coaching(game)]
    if user.online:
        from ddd_tui.pages.board.company import Company

        parts.append(Company(game, room))
    if room.view.options.days:
        from ddd_tui.pages.board.slow import SlowTurns

        parts.append(SlowTurns(game, room))
    return BoardPage(
        address_of_room(user, room),
        game,
        *parts,
        *(part(game) for part in more),
    )


class PlayingPart(Part):
    """Reads the room for as long as that shows a game, and plays it back at a person's pace.

    It ends on the podium. A club night's game has none, and ends at first place.
    """

    def __init__(self, game: ShownGame, room: RoomLink) -> None:
        super().__init__(game)
        self._room = room
        self._to_the_end = False
        """Whether to show nothing more until the game is over."""
        self._others_played = self._is_last = False
        self._night_result: Updated | None = None
        game.submit = room.send

    async def run(self) -> Go:
        return await first_of(self._read(), self._play())

    def adorn(self, view: PageView, board: Board) -> tuple[PageView, Board]:
        say, game = self.say, board.moment.view
        offers = [Offer("skip")] * bool(board.beat)
        if not isinstance(board.asked, Ask):
            offers.append(Offer("undo", say("do.undo") if game.aids else ""))
            offers += [Offer("resign", say("do.resign"))] * (self._seat_to_resign() is not None)
        is_live = not (game.real_dice or self._room.view.options.days)
        if game.winner is not None and is_live and self.game.seats:
            offers.append(Offer("podium"))
        seal = (
            say("dice.seal", seal=game.seal[:_SEAL_SHOWN])
            if game.seal and game.position.round <= 2
            else ""
        )
        left = "plain.lost" if game.unsaved else "line.left" if self.user.online else "plain.left"
        parting = say(left)
        if any(player.kind == OUTSIDE_BOT for player in game.players):
            if not (command := self.user.bot_command):
                board = board._replace(note=Phrase(say("bot.stood_in_for"), "danger"))
            elif not game.unsaved:
                parting += f" --level {shlex.quote(f'exec:{command}')}"
        view = offering(view, *offers)._replace(back=say("do.menu"), parting=parting)
        waits = not self._room.view.role.host
        return view, board._replace(
            lead=seal, skipped=self._to_the_end, is_last=self._is_last, waits_for_people=waits
        )

    async def act(self, action: Action) -> Go:
        game, say = self.game, self.say
        seat = self._seat_to_resign()
        match action.id:
            case "undo":
                await game.send(Undo(game.revision))
            case "podium":
                await game.send(PlayOut())
                self._to_the_end = True
            case "resign" if game.moment and seat is not None and not self.user.in_lines:
                called_off = game.moment.view.would_be_called_off
                yes = Offer("give_up", say("resign.call_off" if called_off else "resign.yes"))
                title = game.moment.narrator(say).about(seat, "resign.ask")
                game.ask_aside(Ask(title, (Offer("no", say("resign.no")), yes)))
            case "resign" | "give_up" if seat is not None:
                await game.send(Resign(seat))
        return None

    def back(self) -> Go:
        return Back(on_leaving(self._room))

    def leave(self) -> None:
        leave_room(self.user, self._room)

    def _seat_to_resign(self) -> int | None:
        """The mover's where several share the keyboard, and else the player's own."""
        moment = self.game.moment
        if not (moment and (seats := moment.seats)):
            return None
        mover = moment.view.position.mover
        seat = mover if mover is not None and mover in seats else min(seats)
        return seat if moment.view.may_resign(seat) else None

    async def _read(self) -> Go:
        room, game = self._room, self.game
        update, beside = room.view.update, _beside(room.view)
        while room.view.update:
            game.seats = room.view.role.seats
            if update:
                game.add(update)
            if room.view.has_night_result:
                self._night_result = update
                await asyncio.Future()
            before, beside = beside, _beside(room.view)
            if not update or beside != before:  # or else playback will show it
                game.changed()
            update = room.new_update if await read_or_tick(room) else None
        await asyncio.sleep(0)  # for the last updates to be told
        return handed_on(room)

    async def _play(self) -> Go:
        game = self.game
        while True:
            update = await game.next()
            view = update.view
            self._to_the_end |= view.conceded and not self._room.view.role.watches
            if update is self._night_result:
                return await self._end_for_night(update)
            if view.position.finished:
                if go := await self._finish(update):
                    return go
            elif game.moment and update.happened is Happened.NOTED and not self._to_the_end:
                self._note(update, game.moment)
            elif not (self._to_the_end and game.moment):
                await self._show(update)
            elif game.asked:
                self._settle(update)

    def _note(self, update: Updated, shown: Moment) -> None:
        """The question stands, unless a bot has taken the seat or left it."""
        game, view = self.game, update.view
        same = view.position == shown.view.position and not shown.recent
        if same and view.asks(game.seats) == isinstance(game.asked, Choose | RankedMoves | Ask):
            game.revise(view)
        elif not game.behind:
            self._settle(update)

    async def _show(self, update: Updated) -> None:
        game, view = self.game, update.view
        decides = update.happened is Happened.MOVED and _decides(view)
        if decides or not game.seats:  # somebody who only watches skips one step at a time
            game.skipping = False
        is_first = game.moment is None
        moment = await game.animate(update, game.seats)
        self._others_played |= moment.recent and moment.actor not in game.seats
        if decides or (is_first and view.races_for_places and self._was_left_at_the_verdict(view)):
            await self._name_the_winner(moment)
            self._settle(update)
        elif not await self._is_passing(view):
            self._settle(update)
        if is_first and game.seats:
            await self.user.note_game()

    def _was_left_at_the_verdict(self, view: View) -> bool:
        """Whether somebody who comes back to a game with a winner is asked again how to go on."""
        return bool(self.game.seats) and (self.user.online is not None or view.match.target > 1)

    async def _is_passing(self, view: View) -> bool:
        """A busy server shows a move and the bots' answers to it as one picture."""
        if self.user.hurried and not view.real_dice and not view.asks(people_of(view)):
            return await self.game.more_within(_BOT_SECONDS)
        return self.game.behind

    def _settle(self, update: Updated) -> None:
        game = self.game
        game.present_update(update, asking=not (game.behind or self._to_the_end))
        if game.asked:
            game.calls += self._others_played
            self._others_played = False

    async def _name_the_winner(self, moment: Moment) -> None:
        """Nobody can skip to the podium while others play on, but they can hand their seat over."""
        game, say, view = self.game, self.say, moment.view
        play_on, alone = Offer("play_on", say("won.play_on")), people_of(view) <= game.seats
        if self._room.view.options.days:  # the server hands over every seat that is done
            self._to_the_end = not self._room.view.rated or view.position.seating.players == 2
            return
        if self.user.in_lines or not (alone or game.seats - self._latest(view).covered):
            return
        options = [Offer("finish", say("won.skip" if alone else "table.hand_over")), play_on]
        if alone and view.real_dice:
            options = [play_on]
        elif not (alone or view.position.seating.players == 2 or view.winner in game.seats):
            options.reverse()  # a later place can still change their result
        if await game.ask(moment, Ask(moment.narrator(say).verdict(), tuple(options))) == "finish":
            self._to_the_end = alone
            if game.seats:
                with suppress(ProblemError):  # the game may have ended while the question stood
                    await game.send(PlayOut())  # waits, so that the seat is not asked to move

    def _latest(self, shown: View) -> View:
        update = self._room.view.update
        return update.view if update else shown

    async def _finish(self, update: Updated) -> Go:
        """A match may have gone on meanwhile, and then its next game is shown."""
        from ddd_tui.pages.podium import PodiumPage  # not needed for a game's first frame

        game = self.game
        if not self._to_the_end:
            await game.animate(update, game.seats)
        await game.in_sight.wait()
        game.busy = True
        game.present_update(update)
        self._to_the_end = False
        if not self._latest(update.view).position.finished:
            return None
        return Replace(PodiumPage(self.user, Moment(update.view, game.seats), self._room))

    async def _end_for_night(self, update: Updated) -> Go:
        game, view = self.game, update.view
        moment = Moment(view, game.seats, update.happened)
        came_home = bool(view.turns and view.turns[-1].outcome.home)
        if update.happened is Happened.MOVED and came_home and not view.conceded:
            moment = await game.animate(update, game.seats)
        go_on = Offer("go_on", self.say("night.go_on"))
        self._to_the_end, self._is_last = False, True
        with suppress(TimeoutError):
            async with asyncio.timeout(0 if self.user.in_lines else RESULT_SECONDS):
                await game.ask(moment, Ask(moment.narrator(self.say).verdict(), (go_on,)))
        return Back()


def _beside(view: RoomView) -> object:
    """What a room shows at once, however far behind the playback is."""
    away = view.stage.away if isinstance(view.stage, PlayingView) else None
    return view.chat, view.company, view.watchers, away, view.update and view.update.view.absent


def _decides(view: View) -> bool:
    """Whether the last move has given the game its winner, with something left to play for."""
    position, home = view.position, view.turns[-1].outcome.home
    if home is None or view.winner is None or view.conceded:
        return False
    return winner(position.seating, position.places[:-1], view.forfeits) is None
