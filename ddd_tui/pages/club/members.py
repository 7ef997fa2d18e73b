"""Who is here, what any member can see of another, and the way to challenge them."""

from collections.abc import Iterable, Sequence
from functools import partial

from ddd_tui.bus.club_view import MemberView
from ddd_tui.bus.lobby_view import LeaderboardRow, LobbyView, PlayerStatus, Presence
from ddd_tui.config.game import LONGEST_NAME
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.club import MemberCard, doing
from ddd_tui.pages.blocks.common import Choices, Item, Phrase
from ddd_tui.pages.club.welcome import to_table
from ddd_tui.pages.page import Go, Open, Page
from ddd_tui.pages.user import User
from ddd_tui.pages.view import BACK, Action, Focus, PageView
from ddd_tui.runtime.streams import Followed
from ddd_tui.text.accuracy import rating_text
from ddd_tui.text.club import member_lines


def in_order(people: Iterable[Presence], me: str) -> tuple[Presence, ...]:
    """The player first, and then those who are free for a game."""
    order = list(PlayerStatus)
    return tuple(sorted(people, key=lambda each: (each.name != me, order.index(each.status))))


class MembersPage(Page):
    """Lists those who are on, or else the `given` rows of the leaderboard. It takes any name."""

    address = "/members"

    def __init__(self, user: User, given: Sequence[LeaderboardRow] | None = None) -> None:
        super().__init__(user)
        self._leaders = given
        self._view = Followed(user.lobby.lobby_views, LobbyView())

    async def load(self) -> None:
        await self._view.load()

    async def follow(self) -> None:
        await self._view.follow(self.changed)

    def view(self) -> PageView:
        say = self.say
        about = say("lobby.members_about")
        items = [
            Item(
                "name",
                say("lobby.by_name"),
                about,
                text="",
                longest=LONGEST_NAME + 1,
                spoken=say("line.ask_member"),
            )
        ]
        for each in self._leaders or in_order(self._view.now.people, self.user.lobby.me.name):
            rating = rating_text(each.points, each.provisional)
            item = Item(
                f"member:{each.name}", each.name, about, (Phrase(rating, "dim"),) * bool(rating)
            )
            item = item._replace(link=address_of("member", each.name))
            if isinstance(each, Presence):
                status = doing(say, each)
                item = item._replace(
                    badge=(*item.badge, status), spoken=f"{each.name}, {status.text}."
                )
            items.append(item)
        return PageView(say("lobby.members"), (Choices(tuple(items)),))

    async def act(self, action: Action) -> Go:
        name = action.text.strip() if action.id == "name" else action.id.removeprefix("member:")
        return Open(address_of("member", name)) if name else None


class MemberPage(Page):
    """The cursor starts on the way back, so that Enter challenges nobody."""

    _member: MemberView

    def __init__(self, user: User, name: str) -> None:
        super().__init__(user)
        self.address, self._name = address_of("member", name), name

    async def load(self) -> None:
        self._member = await self.user.lobby.club.member_page(self._name)
        self.focus = Focus(BACK)

    def view(self) -> PageView:
        say, member = self.say, self._member
        own = member.name == self.user.lobby.me.name
        items = [Item(BACK, say("menu.back"))]
        if member.seconds_away is None and not own:
            items.append(Item("challenge", say("challenge.title"), say("challenge.about")))
        card = MemberCard(member.name, tuple(member_lines(say, member, own=own)))
        return PageView(member.name, (card, Choices(tuple(items))))

    async def act(self, action: Action) -> Go:
        return await to_table(self.user, partial(self.user.lobby.club.challenge, self._member.name))
