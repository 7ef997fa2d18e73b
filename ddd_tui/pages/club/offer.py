"""A slow table or challenge, while it waits for its players."""

from collections.abc import Iterator

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.room_view import SeatView, WaitingView
from ddd_tui.bus.slow_view import SlowOffer
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.club import Seats, SharedCode
from ddd_tui.pages.blocks.common import Choices, Item
from ddd_tui.pages.draft import Draft, match_words
from ddd_tui.pages.page import Back, Go, Open, Page, Replace
from ddd_tui.pages.slow_games import each_slow_change
from ddd_tui.pages.user import User
from ddd_tui.pages.view import BACK, Action, PageView
from ddd_tui.text.slow import time_until


async def offer(user: User, code: str) -> Page | Open:
    """The game, once it has begun."""
    if user.lobby.me.nameless:
        return Open(address_of("join", code))
    if found := await user.lobby.club.offer(code):
        return OfferPage(user, found)
    return Open("/table", await user.lobby.join(code))


class OfferPage(Page):
    """Looking at it takes no seat, and going back gives none up."""

    def __init__(self, user: User, offer: SlowOffer) -> None:
        super().__init__(user)
        self.address, self._offer = address_of("slow", offer.code), offer

    async def follow(self) -> None:
        await each_slow_change(self.user, self._refresh)

    def view(self) -> PageView:
        say, offer, address = self.say, self._offer, self.user.server.address
        config, options, code = offer.config, offer.options, offer.code
        invitation = SharedCode(code, address.link("join", code), address.joining(code))
        people = (*offer.people, *[SeatView()] * config.seating.players)[: config.seating.players]
        opener = None if offer.challenged else 0
        waiting = WaitingView(config, people, "", self._seat, opener, False, offer.challenged)
        facts = (
            f"{match_words(say, config.target)} · {say('new.spaces', count=config.length)}",
            f"{say('room.rated' if options.rated else 'room.friendly')} · "
            f"{say('slow.pace', count=options.days)}",
        )
        access = (
            "" if offer.challenged else say("room.private" if options.private else "room.public")
        )
        seats = Seats(
            waiting,
            invitation._replace(about=say("share.scan")),
            options.rated,
            access,
            facts,
            "",
            slow=True,
        )
        lineup = Draft.of(config).lineup(say, [p.name or offer.challenged or "" for p in people])
        title = say("challenge.title" if offer.challenged else "slow.table_title")
        blocks = (lineup, seats, Choices(tuple(self._items(invitation))))
        return PageView(f"{title} · {time_until(say, offer.lapses)}", blocks)

    async def act(self, action: Action) -> Go:
        club, offer = self.user.lobby.club, self._offer
        if action.id == "take":
            await club.take_offer(offer.code)
            return Replace(self.address)
        await (club.block(offer.maker) if action.id == "block" else club.leave_offer(offer.code))
        return Back()

    @property
    def _seat(self) -> int | None:
        names = [each.name for each in self._offer.people]
        return names.index(me) if (me := self.user.lobby.me.name) in names else None

    async def _refresh(self) -> None:
        try:
            found = await self.user.lobby.club.offer(self._offer.code)
        except ProblemError as error:
            self.go(Back(error.problem))
            return
        self._offer = found or self._offer
        self.go(None if found else Replace(self.address))

    def _items(self, invitation: SharedCode) -> Iterator[Item]:
        say, offer, me = self.say, self._offer, self.user.lobby.me
        if self._seat is None:
            if offer.challenged == me.name:
                yield Item("take", say("challenge.accept"), say("slow.accept_about"))
                yield Item("turn_down", say("challenge.decline"))
                yield Item("block", say("member_page.block"), say("member_page.block_about"))
            else:
                about = say("slow.needs_key" if me.guest else "slow.sit_about")
                yield Item("take", say("open_table.sit"), about)
            yield Item(BACK, say("challenge.later"))
            return
        yield Item(BACK, say("slow.done"), say("slow.done_about"))
        if offer.challenged:
            yield Item("withdraw", say("challenge.withdraw"))
            return
        if self._seat == 0 and offer.people[1:]:
            yield Item("take", say("room.start"), say("room.start_about"))
        label = say("share.copy_link" if invitation.link else "share.copy_command")
        yield Item("copy", label, say("share.copy_about"), copies=invitation.text)
        yield Item("withdraw", say("slow.get_up"))
