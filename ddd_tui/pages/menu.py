"""The first page, to which everything leads back."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

from ai.levels import BOTS
from ddd_tui import __version__
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.progress import PUZZLES_A_DAY, Progress
from ddd_tui.bus.saves import PastGame, Saved, SavedGames
from ddd_tui.bus.view import View
from ddd_tui.config.game import DEFAULT_HORSE, GameConfig
from ddd_tui.pages.blocks.common import Choices, Item, Lineup, Logo, Offer, Phrase, group, link_to
from ddd_tui.pages.page import Go, Open, Page, Quit, Replace
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, Focus, PageView
from ddd_tui.runtime.tasks import first_of
from ddd_tui.runtime.timers import each_new_day
from ddd_tui.text.lineup import simple_config
from ddd_tui.text.narrator import Narrator
from ddd_tui.text.progress import horse, ladder_line
from ddd_tui.text.quiz import day_result, streak_line
from ddd_tui.training import daily, ladder

if TYPE_CHECKING:
    from ddd_tui.pages.club.notices import Notices

_FIRST_FRAME_SECONDS = 0.25  # at home, the libraries that read progress would delay it
_MOST_LINES = 8
# If there are more items than lines, these go under "More", the first ones first.
_SELDOM_NEEDED = (
    *("rules", "learn", "past", "settings", "practice"),
    *("progress", "setup", "new", "quit", "ladder", "puzzles"),
)
_TRAINING = ("puzzles", "ladder", "practice", "progress", "past", "learn", "setup", "kinds")


class MenuPage(Page):
    address = "/"

    def __init__(self, user: User) -> None:
        super().__init__(user)
        self._unfinished: Saved | None = None
        self._progress = Progress()
        self._is_starting = not (user.online or user.in_lines)
        self._notices: Notices | None = None
        self._may_analyse = True
        if user.online:
            from ddd_tui.pages.club import notices

            self._notices = notices.Notices(user)
            # Somebody who has played here before may have been cut off: Enter should lead back in.
            user.has_played |= user.settings.welcomed

    async def load(self) -> None:
        await self._find_unfinished()
        if not self._is_starting:
            await self._load_progress()
        if self._notices:
            await self._notices.club.load()
            self._may_analyse = False
            with suppress(ProblemError):
                await self.user.lobby.check_coach()
                self._may_analyse = True
        if self.user.has_played:
            self.user.has_played = False
            usual = "continue" if self._unfinished else "quick"
            self.focus = Focus("slow" if self._notices and self._notices.moves else usual)

    async def follow(self) -> None:
        if self._is_starting:
            self._is_starting = False
            await asyncio.sleep(_FIRST_FRAME_SECONDS)
            await self._load_progress()
            self.changed()
        club = [self._notices.club.follow(self.changed)] if self._notices else []
        await first_of(each_new_day(self.changed), *club)

    def view(self) -> PageView:
        say, notices, in_lines = self.say, self._notices, self.user.in_lines
        choices = Choices(self._spoken() if in_lines else self._grouped())
        strip = (notices and notices.noticeboard()) or Lineup()
        offers = (Offer("rules", say("do.rules")), *(notices.offers() if notices else ()))
        title = __version__
        if in_lines:
            online = self.user.online
            title = (
                say("line.menu_title", name=online.lobby.me.name) if online else say("line.menu")
            )
        return PageView(title, (Logo(self._tagline()), strip, choices), offers, back=None)

    async def act(self, action: Action) -> Go:
        match action.id:
            case "quick":
                return Open("/table", self._quick_game)
            case "continue":
                await self._find_unfinished()  # again, since another window may have played it on
                if not self._unfinished:
                    raise ProblemError("menu.continue_none")
                return Open("/table", self._unfinished)
            case "learn":
                return Open("/tutorial")
            case "puzzles":
                return Open("/puzzles", action="arrive")
            case "kinds":
                return Open("/practice/kinds")
            case "quit":
                return Quit()
            case "arrive" | "play":
                return await self._arrive(one_game=action.id == "play")
            case "find" | "join" | "night" | "slow" if self._notices:
                return await self._notices.act(action)
        return Open(f"/{action.id}")

    async def _load_progress(self) -> None:
        with suppress(ProblemError):  # the pages that need it say what is wrong
            self._progress = await self.user.library.progress()

    async def _arrive(self, *, one_game: bool) -> Go:
        """To where others wait for the player. `one_game` goes to a game in any case, for good."""
        room = await self.user.lobby.rejoin(only_games=one_game) if self.user.online else None
        if one_game:
            return Replace("/table", room or self._unfinished or self._quick_game)
        if room:
            return Open("/table", room)
        return await self._notices.news() if self._notices else None

    @property
    def _level(self) -> str:
        level = self.user.settings.level
        return level if level in BOTS else DEFAULT_HORSE

    @property
    def _quick_game(self) -> GameConfig:
        return simple_config(self.say, level=self._level)

    async def _find_unfinished(self) -> None:
        try:
            found = await self.user.library.unfinished()
        except ProblemError as error:
            found = SavedGames(problems=(error.problem,))
        self._unfinished = found.latest
        self.tell(*found.problems)

    def _tagline(self) -> str:
        if not self.user.online or self.user.lobby.me.nameless:
            return self.say("menu.tagline")
        me = self.user.lobby.me
        rated = "online.provisional" if me.provisional else "online.rated"
        key = "online.guest" if me.guest else rated if me.points else "online.known"
        return self.say(key, name=me.name, points=me.points)

    def _items(self) -> list[Item]:
        say = self.say
        against = say("menu.quick_about", level=say(f"level.{self._level}"))
        items = [Item("quick", say("menu.quick"), against)]
        if self._notices:
            lobby = link_to("lobby", say("online.lobby"), say("online.lobby_about"))
            items += [*self._notices.items(), lobby]
        learn = Item("learn", say("menu.learn"), say("menu.learn_about"), link="/tutorial")
        items += [
            self._continue_item(),
            *self._training_items(),
            link_to("new", say("menu.new"), say("menu.new_about")),
            link_to("past", say("menu.past"), say("menu.past_about")),
            learn,
            link_to("rules", say("menu.rules"), say("menu.rules_about")),
            link_to("settings", say("menu.settings"), say("menu.settings_about")),
        ]
        if not self.user.in_browser:
            items.append(Item("quit", say("menu.quit"), say("menu.quit_about")))
        if not self.user.settings.welcomed:
            items.remove(learn)
            items.insert(0, learn._replace(about=say("menu.learn_offer")))
        if self._notices and (agenda := self.user.lobby.me.agenda).in_all:
            items.insert(0 if agenda.moves or agenda.challenges else 1, self._notices.slow_item())
        return items

    def _grouped(self) -> tuple[Item, ...]:
        items = self._items()
        seldom = [id_ for id_ in _SELDOM_NEEDED if id_ in (item.id for item in items[1:])]
        hidden = seldom[: len(items) - _MOST_LINES + 1]
        apart: Sequence[str] = ()
        if len(hidden) >= _MOST_LINES:  # a group's last line leads back, so it takes a second
            hidden, apart = seldom[: len(hidden) + 1], _TRAINING
        training = [item for item in items if item.id in hidden and item.id in apart]
        more = [item for item in items if item.id in hidden and item.id not in apart]
        shown = [item for item in items if item.id not in hidden]
        shown += [group("training", self.say("progress.training"), *training)] * bool(training)
        shown.append(group("more", self.say("menu.more"), *more))
        return tuple(sorted(shown, key=lambda item: item.id == "quit"))

    def _spoken(self) -> tuple[Item, ...]:
        """Numbers that never change. The rules, a night and quitting are each a word away."""
        say, items = self.say, {item.id: item for item in self._items()}
        items["continue"] = items["continue"]._replace(enabled=True)
        items["kinds"] = Item("kinds", say("practice.kinds"))
        items["training"] = Item(
            "training",
            say("progress.training"),
            items=tuple(items[id_] for id_ in _TRAINING if id_ in items),
            spoken=say("line.training"),
        )
        if self.user.online:
            items["leaders"] = link_to("leaders", say("lobby.leaders"))
        order = ("quick", "continue", "find", "lobby", "leaders", "new", "training", "settings")
        return tuple(items[id_] for id_ in (*order, "slow") if id_ in items)

    def _training_items(self) -> list[Item]:
        say, progress, today = self.say, self._progress, date.today()
        day, rung = progress.day(today), ladder.next_rung(progress)
        about = f"{day_result(say, day)} {streak_line(say, daily.streak(progress, today))}"
        if day.complete:
            state = Phrase(f"{day.solved}/{PUZZLES_A_DAY}", "good")
        else:
            state = Phrase(say("puzzle.left", count=PUZZLES_A_DAY - len(day.answers)), "accent")
        climb = f"{say('menu.ladder_about')} {ladder_line(say, progress)}"
        rival = Phrase(horse(say, rung), "good" if rung.beaten else "dim")
        return [
            Item("puzzles", say("menu.puzzles"), about, (state,), link="/puzzles"),
            Item("ladder", say("menu.ladder"), climb, (rival,), link="/ladder"),
            link_to("practice", say("menu.practice"), say("menu.practice_about")),
            link_to("progress", say("record.title"), say("record.about")),
            *[link_to("setup", say("analysis.title"), say("analysis.about"))] * self._may_analyse,
        ]

    def _continue_item(self) -> Item:
        say, saved = self.say, self._unfinished
        about = say("menu.continue_none")
        if saved:
            record = saved.record
            narrator = Narrator(say, View.of(record), saved.seats)
            names = ", ".join(map(narrator.short_name, range(record.seating.players)))
            about = say("menu.continue_about", number=record.position.round, names=names)
            if record.position.finished:
                score = "-".join(map(str, PastGame.of(saved).match.wins))
                about = say("menu.continue_match", score=score, names=names)
        return Item("continue", say("menu.continue"), about, enabled=bool(saved))
