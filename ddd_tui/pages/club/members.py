"""The club's members, what any of them can see of another, and the way to challenge them."""

from collections.abc import Iterable, Sequence

from ddd_tui.bus.club_view import MemberList, MemberRow, MemberView
from ddd_tui.bus.lobby_view import LeaderboardRow, LobbyView, PlayerStatus, Presence
from ddd_tui.config.game import LONGEST_NAME
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.club import MemberCard, doing
from ddd_tui.pages.blocks.common import Choices, Item, Phrase
from ddd_tui.pages.page import Go, Open, Page
from ddd_tui.pages.user import User
from ddd_tui.pages.view import BACK, Action, Focus, PageView
from ddd_tui.runtime.streams import Followed
from ddd_tui.text.accuracy import rating_text
from ddd_tui.text.club import ago, member_lines


def in_order(people: Iterable[Presence], me: str) -> tuple[Presence, ...]:
    """The player first, and then those who are free for a game."""
    order = list(PlayerStatus)
    return tuple(sorted(people, key=lambda each: (each.name != me, order.index(each.status))))


class MembersPage(Page):
    """Those who are on and then the others, or else the `given` rows of the leaderboard."""

    address = "/members"

    def __init__(self, user: User, given: Sequence[LeaderboardRow] | None = None) -> None:
        super().__init__(user)
        self._leaders = given
        self._view = Followed(user.lobby.lobby_views, LobbyView())
        self._away = MemberList()

    async def load(self) -> None:
        await self._view.load()
        if not (self._leaders or self._away.rows):
            self._away = await self.user.lobby.club.members()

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
        here = in_order(self._view.now.people, self.user.lobby.me.name)
        names = {each.name for each in here}
        everybody: Sequence[Presence | MemberRow] = (
            *here,
            *(each for each in self._away.rows if each.name not in names),
        )
        for each in self._leaders or everybody:
            rating = rating_text(each.points, each.provisional)
            item = Item(
                f"member:{each.name}", each.name, about, (Phrase(rating, "dim"),) * bool(rating)
            )
            item = item._replace(link=address_of("member", each.name))
            if not isinstance(each, LeaderboardRow):
                status = (
                    doing(say, each)
                    if isinstance(each, Presence)
                    else Phrase(ago(say, each.seconds_away), "dim")
                )
                item = item._replace(
                    badge=(*item.badge, status), spoken=f"{each.name}, {status.text}."
                )
            items.append(item)
        items += [Item("more", say("line.more"))] * (self._away.next is not None)
        return PageView(say("lobby.members"), (Choices(tuple(items)),))

    async def act(self, action: Action) -> Go:
        if action.id == "more":
            more = await self.user.lobby.club.members(self._away.next or 0)
            self._away = MemberList(
                tuple({row.name: row for row in (*self._away.rows, *more.rows)}.values()), more.next
            )
            return None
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
        if not own:
            link = address_of("challenge", member.name)
            items.append(
                Item("challenge", say("challenge.title"), say("challenge.about"), link=link)
            )
        link = address_of("member", member.name, "games")
        items.append(
            Item("games", say("member_page.games"), say("member_page.games_about"), link=link)
        )
        if not own:
            label = say("member_page.unblock" if member.blocked else "member_page.block")
            items.append(Item("block", label, say("member_page.block_about")))
        card = MemberCard(member.name, tuple(member_lines(say, member, own=own)), member.ratings)
        return PageView(member.name, (card, Choices(tuple(items))))

    async def act(self, action: Action) -> Go:
        club, member = self.user.lobby.club, self._member
        if action.id == "games":
            return Open(address_of("member", member.name, "games"))
        if action.id == "challenge":
            return Open(address_of("challenge", member.name))
        await club.block(member.name, blocked=not member.blocked)
        self._member = await club.member_page(member.name)
        return None
