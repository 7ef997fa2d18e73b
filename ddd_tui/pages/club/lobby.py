"""The lobby: things to do, open tables, games to watch, and who is here."""

from contextlib import suppress
from functools import partial

from ddd_tui.bus.club_view import ClubNews
from ddd_tui.bus.lobby_view import LobbyView, RoomSummary
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.saves import Saved
from ddd_tui.config.address import LONGEST_INVITATION, code_in
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.club import Chat, People
from ddd_tui.pages.blocks.common import Item, Lineup, Offer, Phrase, Sections, group, link_to
from ddd_tui.pages.club.devices import name_item
from ddd_tui.pages.club.members import in_order
from ddd_tui.pages.club.notices import Notices
from ddd_tui.pages.club.welcome import to_table
from ddd_tui.pages.page import Go, Open, Page
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, Focus, Layout, PageView
from ddd_tui.runtime.streams import Followed
from ddd_tui.runtime.tasks import first_of
from ddd_tui.text.lineup import translated_bot_name


class LobbyPage(Page):
    address = "/lobby"

    def __init__(self, user: User) -> None:
        super().__init__(user)
        self._notices = Notices(user)
        self._view = Followed(user.lobby.lobby_views, LobbyView())
        self._news = Followed(user.lobby.club.news, ClubNews())
        self._followed = (self._view, self._news, self._notices.club)
        self._left: Saved | None = None
        """A game with other people that goes on without the player."""

    async def load(self) -> None:
        for each in self._followed:
            await each.load()
        self._left = None
        with suppress(ProblemError):  # the menu says what is wrong
            latest = (await self.user.library.unfinished()).latest
            if latest and sum(player.human for player in latest.record.players) > 1:
                self._left = latest

    async def follow(self) -> None:
        await first_of(*(each.follow(self.changed) for each in self._followed))

    def view(self) -> PageView:
        say, me = self.say, self.user.lobby.me.name
        chat = () if self.user.settings.muted else self.user.lobby.me.heard(self._news.now.chat)
        last_said = f"{chat[-1].name}: {chat[-1].text}" if chat else say("lobby.chat_about")
        ways = self._notices.items()
        if self.user.in_lines:  # its numbers do not change when a night begins
            ways = [ways[-1], Item("night", say("night.title"))]
        who = f"{say('line.who_is_here', count=self._view.now.online)}. {say('member_page.title')}"
        back = Item("resume", say("lobby.resume"), say("lobby.resume_about"))
        items = (
            *[back] * bool(self._left),
            *ways,
            link_to("host", say("lobby.host"), say("lobby.host_about")),
            Item(
                "code",
                say("lobby.code"),
                say("lobby.code_about"),
                text="",
                longest=LONGEST_INVITATION,
            ),
            link_to("slow", say("slow.title"), say("slow.about")),
            Item(
                "members",
                say("lobby.members"),
                say("lobby.members_about"),
                link="/members",
                spoken=who,
            ),
            link_to("chat", say("lobby.chat"), last_said),
            group(
                "history",
                say("lobby.history"),
                link_to("leaders", say("lobby.leaders"), say("lobby.leaders_about")),
                link_to("results", say("lobby.results"), say("lobby.results_about")),
                link_to("nights", say("lobby.past_nights"), say("lobby.past_about")),
            ),
            name_item(self.user),
            *self._section("open", playing=False),
            *self._section("watch", playing=True),
        )
        people = People(in_order(self._view.now.people, me), me, self._view.now.online)
        blocks = (Lineup(), Sections(items), Chat(chat, True, say("lobby.chat_empty")), people)
        offers = (Offer("member"), *self._notices.offers())
        return PageView(say("online.lobby"), blocks, offers, Layout.COLUMNS)

    async def act(self, action: Action) -> Go:
        lobby = self.user.lobby
        match action.id.split(":"):
            case ["find" | "join" | "night"]:
                return await self._notices.act(action)
            case ["resume"]:
                return Open("/table", self._left)
            case ["member"]:
                return Open(address_of("member", action.text))
            case ["name"]:
                if action.text != name_item(self.user).text:  # or else Enter was to begin typing
                    await lobby.rename(action.text)
                    self.focus = Focus("history")
                return None
            case ["code"]:
                code = code_in(action.text)
                return await to_table(self.user, partial(lobby.join, code)) if code else None
            case ["table", code]:
                return await to_table(self.user, partial(lobby.join, code))
        return Open(f"/{action.id}")

    def _section(self, name: str, *, playing: bool) -> list[Item]:
        title, none = self.say(f"lobby.title_{name}"), self.say(f"lobby.no_{name}")
        items = [self._item(table) for table in self._view.now.tables if table.playing == playing]
        if not items:
            items = [Item(name, none, enabled=False, brief=f"{title}: {none}")]
        return [item._replace(section=title) for item in items]

    def _item(self, table: RoomSummary) -> Item:
        say = self.say
        badge = [Phrase(say("table.rated"), "accent")] * table.rated
        if table.days:
            badge.append(Phrase(say("slow.days", count=table.days), "good"))
        if not table.playing:
            badge.append(
                Phrase(say("lobby.seats", taken=len(table.names), seats=table.seats), "dim")
            )
        elif table.watchers:
            badge.append(Phrase(say("table.watchers", count=table.watchers), "dim"))
        names = ", ".join(translated_bot_name(say, name) for name in table.names)
        facts = {
            "names": names or say("lobby.empty_table"),
            "seats": table.seats,
            "length": table.length,
        }
        keys = ("lobby.sit_about", "lobby.sit", "line.table_to_join")
        if table.playing or len(table.names) == table.seats:
            keys = ("lobby.watch_about", "lobby.watch", "line.table_to_watch")
        about, brief, spoken = (say(key, **facts) for key in keys)
        if table.days:
            pace = f" {say('slow.pace', count=table.days)}."
            about, spoken = about + pace, spoken + pace
        spoken += f" {say('room.rated')}." * table.rated
        return Item(
            f"table:{table.code}",
            str(facts["names"]),
            about,
            tuple(badge),
            brief=brief,
            spoken=spoken,
        )
