"""The first screen. It imports the others only when they are chosen, to appear sooner."""

from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ai.levels import LEVELS
from ddd_tui import __version__
from ddd_tui.bus.protocols import Saved
from ddd_tui.bus.view import View
from ddd_tui.config.game import DEFAULT_LEVEL, GameConfig
from ddd_tui.text.lineup import simple_config
from ddd_tui.text.narrator import Narrator
from ddd_tui.ui.screens.page import CHOOSE, Page
from ddd_tui.ui.screens.seating import sit_down
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.menu import Item, Menu
from ddd_tui.ui.widgets.parade import ALL_SIX, Parade, Title


class MainMenu(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,f1", "rules", id="menu.rules")]

    _unfinished: Saved | None = None
    _was_playing = False

    @property
    def level(self) -> str:
        level = self.app.settings.level
        return level if level in LEVELS else DEFAULT_LEVEL

    def body(self) -> ComposeResult:
        yield Title()
        yield Parade()
        yield Menu(width=36)

    def fill(self) -> None:
        rules = KeyHint("question", "rules", "question_mark")
        quit_ = KeyHint("ctrl_c", "quit", "ctrl+c")
        self.frame(__version__, CHOOSE, KeyHint("enter", "confirm", "enter"), rules, quit_)
        self.query_one(Title).show(self.say("menu.tagline"))
        self.query_one(Parade).show(ALL_SIX)
        self.query_one(Menu).offer(self.items())

    def items(self) -> list[Item]:
        say = self.say
        against = say("menu.quick_about", level=say(f"level.{self.level}"))
        learn = Item("learn", say("menu.learn"), say("menu.learn_about"), shortcut="t")
        items = [
            Item("quick", say("menu.quick"), against, shortcut="g"),
            self._continue(),
            Item("new", say("menu.new"), say("menu.new_about"), shortcut="n"),
            Item("past", say("menu.past"), say("menu.past_about"), shortcut="p"),
            Item("rules", say("menu.rules"), say("menu.rules_about"), shortcut="r"),
            Item("settings", say("menu.settings"), say("menu.settings_about"), shortcut="s"),
            Item("quit", say("menu.quit"), say("menu.quit_about"), shortcut="q"),
        ]
        if self.app.settings.welcomed:
            return [*items[:4], learn, *items[4:]]
        return [learn._replace(about=say("menu.learn_offer")), *items]

    def on_screen_resume(self) -> None:
        self._look_for_unfinished()

    async def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if self.is_active:
            await self.run_action(event.id)

    async def action_quick(self) -> None:
        await self.play(simple_config(self.say, level=self.level))

    async def action_continue(self) -> None:
        await self.play(await self.app.library.unfinished())

    def action_new(self) -> None:
        from ddd_tui.ui.screens.new_game import NewGameScreen

        self.app.push_screen(NewGameScreen(), self.play)

    async def action_learn(self) -> None:
        from ddd_tui.ui.coach.tutorial import TutorialScreen

        self.app.push_screen(TutorialScreen(self.app), self._learnt)
        await self.note_game()

    def action_past(self) -> None:
        from ddd_tui.ui.coach.past_games import PastGamesScreen

        self.app.push_screen(PastGamesScreen())

    def action_rules(self) -> None:
        from ddd_tui.ui.screens.rules import RulesScreen

        self.app.push_screen(RulesScreen())

    def action_settings(self) -> None:
        from ddd_tui.ui.screens.settings import SettingsScreen

        self.app.push_screen(SettingsScreen())

    def action_quit(self) -> None:
        self.app.exit()

    def action_leave(self) -> None:
        """Esc pressed once too often must not end the program."""

    async def play(self, game: GameConfig | Saved | None) -> None:
        if game and await sit_down(self.app, game):
            await self.note_game()
        else:
            self._look_for_unfinished()

    async def note_game(self) -> None:
        """A game has begun: offer to continue it, and no longer put the tutorial first."""
        self._was_playing = True
        if not self.app.settings.welcomed:
            await self.app.change_settings(welcomed=True)

    async def _learnt(self, reply: str | None) -> None:
        if reply == "play":
            await self.play(simple_config(self.say, level="beginner"))

    def _continue(self) -> Item:
        say, saved = self.say, self._unfinished
        about = say("menu.continue_none")
        if saved:
            record = saved.record
            seats = saved.seats
            narrator = Narrator(say, View.of(record), seats)
            names = ", ".join(map(narrator.short_name, range(record.seating.players)))
            about = say("menu.continue_about", number=record.position.round, names=names)
        return Item("continue", say("menu.continue"), about, shortcut="c", enabled=bool(saved))

    @work(exclusive=True)
    async def _look_for_unfinished(self) -> None:
        self._unfinished = await self.app.library.unfinished()
        if self.is_active:
            # Back from a game, Enter should lead into it again and not start another.
            at = ("continue" if self._unfinished else "quick") if self._was_playing else None
            self._was_playing = False
            self.query_one(Menu).offer(self.items(), at, self.app.take_problems())
