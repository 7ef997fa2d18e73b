"""The end of a game: how well it was played, the places, and what to do next."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from ai.findings import Decision
from ddd_tui.bus.commands import Undo
from ddd_tui.bus.link import Reply
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.room_view import ClosedView, FinishedView, StoredResult
from ddd_tui.bus.saves import Saved
from ddd_tui.client.games import RoomLink, read_or_tick
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.common import Choices, Item, Offer, Phrase
from ddd_tui.pages.blocks.game import Moment, Podium
from ddd_tui.pages.commentator import Commentator
from ddd_tui.pages.page import Back, Go, Open, Page, Replace, Restart
from ddd_tui.pages.rolls import RollsPage
from ddd_tui.pages.room import Talk, leave_room, on_leaving, people_of
from ddd_tui.pages.stored import last_moment, stored_game
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, PageView
from ddd_tui.text.accuracy import rating_text
from ddd_tui.text.progress import habit, horse
from ddd_tui.training.debrief import Debrief, debriefing, mistakes


async def stored_podium(user: User, key: str = "") -> Page | Open:
    """Back at its table if the player had one, so that a rematch is still to be had."""
    if key and user.online and (room := await user.lobby.return_to_room(podium=key)):
        return Open("/table", room)
    saved = await stored_game(user, key)
    if not saved.record.position.finished:
        raise ProblemError("lobby.game_gone")
    return PodiumPage(user, await last_moment(user, saved), key=saved.key)


class PodiumPage(Page):
    """With its `room`, it leads on to the next game there, whoever has started that."""

    def __init__(
        self, user: User, moment: Moment, room: RoomLink | None = None, key: str = ""
    ) -> None:
        super().__init__(user)
        self._moment, self._room = moment, room
        self._talk = Talk.of(user, room)
        stage = room and room.view.stage
        self._result = stage.result if isinstance(stage, FinishedView) else StoredResult(key)
        self.address = address_of("podium", self._result.record_id)
        self._debrief = None if moment.view.forfeits else Debrief()
        self._debriefed = False
        self._moving_on = False

    @property
    def busy(self) -> bool:
        return self._moving_on

    async def run(self) -> None:
        await asyncio.gather(self._ask_the_coach(), self._read_room())

    def view(self) -> PageView:
        say, moment, talk, unsaved = self.say, self._moment, self._talk, self._moment.view.unsaved
        blocks: tuple[object, ...] = (
            Podium(moment, self._debrief, self._mistake, self._rating()),
            Choices(
                tuple(self._items()),
                warning=say("podium.unsaved", cause=unsaved) if unsaved else "",
            ),
        )
        offers = (Offer("costliest", "", say("podium.mistake_about")),) * bool(self._mistake)
        if talk:
            status = Phrase(self._record_line(), "dim") if not self.user.in_browser else None
            blocks += (talk.block()._replace(status=status, way_back="", aside=self._rating()),)
            offers += talk.offers()
        me = self.user.online and self.user.lobby.me
        comes_back = moment.view.match.goes_on and moment.seats and me and not me.guest
        if self._is_slow:
            comes_back = comes_back and not moment.view.forfeits
        return PageView(
            say("head.over"),
            blocks,
            offers,
            back=say("do.menu"),
            parting=say("line.match_goes_on") if comes_back else "",
            loading=not self._debriefed,
            ends=True,
        )

    async def act(self, action: Action) -> Go:
        user, room, rung = self.user, self._room, self._debrief and self._debrief.next_rung
        match action.id:
            case "review":
                return Open("/review", self._commentator())
            case "costliest" if self._mistake:
                return Open("/game", self._commentator(self._mistake))
            case "rolls":
                return Open(RollsPage(user, self.address, self._moment))
            case "horse" if rung:
                return Restart(Open("/ladder", action=str(rung.number)))
            case "slow":
                return Restart(Open("/slow", action="next"))
            case "challenge":
                return Open(address_of("challenge", self._rival), room and room.view.options)
            case "rematch" if room:
                return await self._move_on(room.rematch())
            case "undo" if room and room.view.update:
                return await self._move_on(room.send(Undo(room.view.update.revision)))
            case "say" | "mute" if self._talk:
                return await self._talk.act(action)
        return self.back()

    def back(self) -> Go:
        return Back(on_leaving(self._room) if self._room else None)

    async def leave(self) -> None:
        if self._room:
            leave_room(self.user, self._room)

    async def _move_on(self, reply: Reply) -> Go:
        """If it is granted, the room goes on with a game or with its waiting room."""
        self._moving_on = True
        if refusal := await asyncio.shield(reply):
            return Back(refusal)
        return None

    async def _read_room(self) -> None:
        while room := self._room:
            stage, update = room.view.stage, room.view.update
            if isinstance(stage, ClosedView):  # the result can still be read
                self.go(Back(stage.reason) if self._moving_on else None)
                return
            if not (update and update.view.position.finished):
                self.go(Replace("/table", room))
                return
            self._moment = replace(self._moment, view=update.view)
            if isinstance(stage, FinishedView):
                self._result = stage.result
            self.changed()
            await read_or_tick(room)

    async def _ask_the_coach(self) -> None:
        user, moment = self.user, self._moment
        async for debrief in debriefing(moment.view, moment.seats, user.coach, user.library):
            self._debrief = debrief
            self.changed()
        self._debriefed = True
        self.changed()

    @property
    def _mistake(self) -> Decision | None:
        review = self._debrief and self._debrief.review
        return next(iter(mistakes(review, self._moment.seats)), None) if review else None

    def _commentator(self, at: Decision | int = 0) -> Commentator:
        you = self._moment.narrator(self.say).you
        saved = Saved(self._result.record_id, self._moment.view.record, datetime.now(), you)
        return Commentator(saved, self._debrief.review if self._debrief else None, at)

    def _items(self) -> Iterator[Item]:
        say, view = self.say, self._moment.view
        if self._debrief and (rung := self._debrief.next_rung):
            yield Item("horse", say("podium.next_horse", name=horse(say, rung)), habit(say, rung))
        yield from self._slow_items() if self._is_slow else self._rematch_item()
        yield Item("review", say("podium.review"), say("podium.review_about"))
        if self.user.in_browser and (game := self._result.record_id):
            link = self.user.server.address.link("game", game) or ""
            yield Item("copy", say("podium.share"), say("podium.share_about"), copies=link)
        yield Item("rolls", say("podium.dice"), say("podium.dice_about"))
        if view.real_dice and self._room:
            yield Item("undo", say("podium.undo"), say("podium.undo_about"))
        yield Item("menu", say("podium.menu"), say("podium.kept"))

    @property
    def _is_slow(self) -> bool:
        return bool(self._room and self._room.view.options.days)

    @property
    def _rival(self) -> str:
        """The only other person."""
        view, seats = self._moment.view, self._moment.seats
        others = [view.players[seat].name for seat in people_of(view) - seats]
        return others[0] if seats and len(others) == 1 else ""

    def _slow_items(self) -> Iterator[Item]:
        from ddd_tui.pages.slow_games import turns_item

        if self.user.lobby.me.agenda.in_all:
            yield turns_item(self.user)
        if self._rival and not self._moment.view.match.goes_on:
            about = self.say("slow.again_about", name=self._rival)
            yield Item("challenge", self.say("podium.rematch"), about)

    def _rematch_item(self) -> Iterator[Item]:
        if not (room := self._room):
            return
        say, stage, seconds = self.say, room.view.stage, room.seconds_left
        together = isinstance(stage, FinishedView) and stage.waits_for_others
        hurry = together and seconds is not None and say("podium.hurry", count=seconds)
        if not room.view.role.watches:
            about = hurry or say("podium.together" if together else "podium.rematch_about")
            if self._moment.view.match.goes_on:
                yield Item("rematch", say("podium.next_game"), about, spoken=say("line.next_game"))
            else:
                yield Item("rematch", say("podium.rematch"), about)
        elif together:
            yield Item("rematch", say("podium.stay"), hurry or say("podium.stay_about"))

    def _record_line(self) -> str:
        command = self.user.server.address.command("record", self._result.record_id)
        return self.say("podium.record", command=command)

    def _rating(self) -> str:
        result = self._result
        if not result.points:
            return self.say("podium.no_gain") if result.no_gain else ""
        before, after = result.points
        points = rating_text(after, result.provisional)
        return self.say("podium.rating", points=points, change=f"{after - before:+}")
