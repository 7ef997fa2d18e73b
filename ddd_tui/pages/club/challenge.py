"""Choosing a challenge's terms, and answering a live one without the keys for that."""

from contextlib import closing
from dataclasses import replace

from ddd_tui.bus.club_view import MemberView
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.room_view import DAYS, RoomOptions
from ddd_tui.bus.slow_view import USUAL_DAYS
from ddd_tui.config.game import MATCH_TARGETS
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.common import Choices, Item, Lineup, Text, with_options
from ddd_tui.pages.club.welcome import once_named
from ddd_tui.pages.draft import Draft
from ddd_tui.pages.page import Back, Go, Page, Replace
from ddd_tui.pages.user import User
from ddd_tui.pages.view import BACK, Action, PageView
from ddd_tui.text.club import challenge_facts


class TermsPage(Page):
    """It begins as a live duel if they are on, or else as a slow one, or with `given` terms."""

    _rival: MemberView

    def __init__(self, user: User, name: str, given: RoomOptions | None = None) -> None:
        super().__init__(user)
        self.address, self._name = address_of("challenge", name), name
        self._options, self._target = given or RoomOptions(rated=True), 1

    async def load(self) -> None:
        self._rival = await self.user.lobby.club.member_page(self._name)
        if self._options.days not in self._paces:
            self._options = replace(self._options, days=USUAL_DAYS)

    def view(self) -> PageView:
        say, days, me = self.say, self._options.days, self.user.lobby.me
        paces = {
            each: say("slow.pace", count=each) if each else say("slow.live") for each in self._paces
        }
        pace = Item(
            "days", say("slow.speed"), say("open_table.days_about" if days else "slow.live_about")
        )
        rating = Item(
            "rated",
            say("host.rating"),
            say("challenge.rated_about" if self._options.rated else "host.friendly_about"),
        )
        ratings = {False: say("host.friendly"), True: say("host.rated")}
        draft = Draft(target=self._target)
        items = (
            Item(
                "send",
                say("challenge.send"),
                say("slow.send_about" if days else "challenge.send_about"),
            ),
            with_options(pace, paces, days),
            *[with_options(rating, ratings, self._options.rated)] * self._may_be_rated,
            draft.race_items(say)[1],
        )
        lineup = draft.lineup(say, [say("name.you") if me.nameless else me.name, self._rival.name])
        return PageView(
            say("challenge.whom", name=self._rival.name), (lineup, Choices(items, "send"))
        )

    async def act(self, action: Action) -> Go:
        match action.id:
            case "days":
                self._options = replace(self._options, days=action.pick(self._paces))
            case "rated":
                self._options = replace(self._options, rated=action.pick((False, True)))
            case "target":
                self._target = action.pick(MATCH_TARGETS)
            case _:
                return await once_named(self.user, self._send)
        return None

    @property
    def _paces(self) -> tuple[int | None, ...]:
        return (None, *DAYS) if self._rival.seconds_away is None else DAYS

    @property
    def _may_be_rated(self) -> bool:
        return not (self.user.lobby.me.guest or self._rival.guest)

    async def _send(self) -> Go:
        club, name, options = self.user.lobby.club, self._rival.name, self._options
        if not options.days:
            room = await club.challenge(name, rated=options.rated, target=self._target)
            return Replace("/table", room)
        offer = await club.make_offer(Draft(target=self._target).config(), options, name)
        return Replace(address_of("slow", offer.code))


class ChallengePage(Page):
    """The cursor starts on the way back."""

    address = "/challenge"

    def __init__(self, user: User) -> None:
        super().__init__(user)
        if not (challenger := user.lobby.me.challenger):
            raise ProblemError("challenge.lapsed")
        self._challenger = challenger

    async def run(self) -> None:
        with closing(self.user.lobby.changes()) as changes:
            async for me in changes:
                if me.challenger != self._challenger:
                    self.go(Back())

    def view(self) -> PageView:
        say = self.say
        items = (
            Item(BACK, say("challenge.later")),
            Item("accept", say("challenge.accept")),
            Item("decline", say("challenge.decline")),
        )
        question = Text(say("challenge.ask", **challenge_facts(say, self._challenger)))
        return PageView(say("challenge.title"), (Lineup(), question, Choices(items)))
