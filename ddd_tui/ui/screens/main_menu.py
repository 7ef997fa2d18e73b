"""The first screen. It imports the others only when they are chosen, to appear sooner."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeAlias

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ai.levels import LEVELS
from ddd_tui import __version__
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.progress import PUZZLES_A_DAY, Progress
from ddd_tui.bus.saves import PastGame, Saved, SavedGames
from ddd_tui.bus.view import View
from ddd_tui.config.game import DEFAULT_LEVEL, GameConfig
from ddd_tui.text.lineup import missing_expert, simple_config
from ddd_tui.text.narrator import Narrator
from ddd_tui.text.progress import horse, ladder_line
from ddd_tui.text.quiz import day_result, streak_line
from ddd_tui.training import daily, ladder
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.screens.base import CHOOSE, CONFIRM, DATE_CHECK_SECONDS, REQUESTS, BaseScreen
from ddd_tui.ui.services import Training
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.dice_banner import ALL_SIX, DiceBanner
from ddd_tui.ui.widgets.logo import Logo
from ddd_tui.ui.widgets.menu import Item, Menu, group

if TYPE_CHECKING:
    from ddd_tui.client.room import RoomClient
    from ddd_tui.ui.model.draft import Draft
    from ddd_tui.ui.screens.training.daily import Scores
    from ddd_tui.ui.services import Arrival, NightOpening

_MOST_LINES = 8
# If there are more items than lines, these go under "More", the first ones first.
_SELDOM_NEEDED = (
    *("rules", "learn", "past", "settings", "practice"),
    *("progress", "new", "quit", "ladder"),
)
_ALSO_IN_PAST_GAMES = "progress"  # so it is the one to leave out if "More" is full too


class ReplayOf(NamedTuple):
    """A stored game to step through, and not to continue."""

    saved: Saved


Opening: TypeAlias = (
    "GameConfig | Saved | ReplayOf | Training | RoomClient | Arrival | NightOpening"
)
"""What an app can open at once: a new game, a stored one, a replay, a part of the training, or on
a server a room, a question or the club night."""


class MainMenuScreen(BaseScreen[None]):
    """What the menus at home and on a server share. Each has its own `open_game`.

    Choosing an item runs the action with the item's id. `items` may list any number of them.
    """

    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,f1", "rules", id="menu.rules")]

    def __init__(self, *, was_playing: bool = False) -> None:
        super().__init__(classes="-title")
        self._logo = Logo()
        self._menu = Menu(width=36)
        self._unfinished: Saved | None = None
        self._was_playing = was_playing
        self._progress = Progress()
        self._shown_for = date.today()
        self.puzzle_scores: Scores | None = None

    async def open_game(self, game: GameConfig | Saved, warnings: Sequence[Problem]) -> None:
        """Open a table and push its screen, which shows the warnings. May raise `ProblemError`."""
        raise NotImplementedError

    async def begin(self, opening: "Opening | None", warnings: Sequence[Problem]) -> None:
        """Open what the app was started for, if anything, and show its start-up warnings."""
        if isinstance(opening, GameConfig | Saved):
            await self.play(opening, warnings)
        elif isinstance(opening, ReplayOf):
            from ddd_tui.ui.screens.coach.replay import ReplayPolicy
            from ddd_tui.ui.screens.game.screen import GameScreen

            self.app.push_screen(GameScreen(ReplayPolicy(opening.saved), warnings))
        elif isinstance(opening, Training):
            self.show_problems(*warnings)
            await self._train(opening)
        else:
            self.show_problems(*warnings)

    async def play(self, game: GameConfig | Saved, warnings: Sequence[Problem] = ()) -> None:
        """Go to a game, or show why not."""
        try:
            await self.open_game(game, [*warnings, *missing_expert(game)])
        except ProblemError as error:
            self.show_problems(*warnings, error.problem)

    def note_game(self) -> None:
        """A game has begun: offer to continue it, and no longer put the tutorial first."""
        self._was_playing = True
        if not self.context.settings.welcomed:
            self._remember(welcomed=True)

    def show_problems(self, *problems: Problem | None) -> None:
        self._menu.add_problem(self.context.describe(*problems))

    def compose(self) -> ComposeResult:
        """Behind a game that opens at the start, it is built only when it comes into view."""
        if self.is_active:
            yield from super().compose()

    async def _build_if_put_off(self) -> None:
        if not self._menu.parent:
            await self.mount_all(super().compose())
            self._menu.focus()

    def body(self) -> ComposeResult:
        yield self._logo
        yield self.strip()
        yield self._menu

    def strip(self) -> DiceBanner:
        """What lies between the logo and the menu."""
        return DiceBanner(ALL_SIX)

    def fill(self) -> None:
        rules = KeyHint("question", "rules", "question_mark")
        self.frame(__version__, CHOOSE, CONFIRM, rules, KeyHint("ctrl_c", "quit", "ctrl+c"))
        self._logo.show(self.tagline())
        self._menu.offer(self._grouped())

    def member_name(self) -> str:
        """Empty at home, where a seat has whatever name is typed."""
        return ""

    def tagline(self) -> str:
        """The line under the logo."""
        return self.say("menu.tagline")

    def items(self) -> list[Item]:
        say = self.say
        against = say("menu.quick_about", level=say(f"level.{self._level}"))
        learn = Item("learn", say("menu.learn"), say("menu.learn_about"), shortcut="t")
        items = [
            Item("quick", say("menu.quick"), against, shortcut="g"),
            self._continue_item(),
            *self._training_items(),
            Item("new", say("menu.new"), say("menu.new_about"), shortcut="n"),
            Item("past", say("menu.past"), say("menu.past_about"), shortcut="p"),
            Item("rules", say("menu.rules"), say("menu.rules_about"), shortcut="r"),
            Item("settings", say("menu.settings"), say("menu.settings_about"), shortcut="s"),
            Item("quit", say("menu.quit"), say("menu.quit_about"), shortcut="q"),
        ]
        if self.context.settings.welcomed:
            return [*items[:-3], learn, *items[-3:]]
        offer = "menu.learn_offer_tap" if self.context.tapping else "menu.learn_offer"
        return [learn._replace(about=say(offer)), *items]

    def _grouped(self) -> list[Item]:
        items = self.items()
        if len(items) <= _MOST_LINES:
            return items
        seldom = [id_ for id_ in _SELDOM_NEEDED if id_ != items[0].id]
        hidden = seldom[: len(items) - _MOST_LINES + 1]
        shown = [item for item in items if item.id not in hidden]
        if len(hidden) >= _MOST_LINES:  # a group's last line leads back
            hidden.remove(_ALSO_IN_PAST_GAMES)
        more = group("more", self.say("menu.more"), *(i for i in items if i.id in hidden))
        return sorted([*shown, more], key=lambda item: item.id == "quit")

    def on_mount(self) -> None:
        self.set_interval(DATE_CHECK_SECONDS, self._note_date)

    def _note_date(self) -> None:
        if self.is_active and self._shown_for != date.today():
            self.fill()

    def on_screen_resume(self) -> None:
        if self.is_active:
            self._look_for_unfinished()

    async def on_menu_chosen(self, event: Menu.Chosen) -> None:
        await self.run_action(event.id)

    def action_quick(self) -> None:
        self._start(simple_config(self.say, level=self._level))

    @work(group=REQUESTS)
    async def action_continue(self) -> None:
        await self._find_unfinished()  # again, since another window may have played it on
        if self._unfinished:
            await self.play(self._unfinished)
        else:
            self.fill()

    def action_new(self) -> None:
        from ddd_tui.ui.screens.new_game import NewGameScreen

        self.app.push_screen(NewGameScreen(self.member_name()), self._set_up)

    def action_learn(self) -> None:
        from ddd_tui.ui.screens.coach.tutorial import TutorialPolicy
        from ddd_tui.ui.screens.game.screen import GameScreen

        self.app.push_screen(GameScreen(TutorialPolicy()))

    @work(group=REQUESTS)
    async def action_puzzles(self) -> None:
        await self._train(Training("puzzles"))

    def action_ladder(self, lesson: ladder.Rung | None = None) -> None:
        from ddd_tui.ui.screens.training.ladder import LadderScreen

        async def race(config: GameConfig) -> None:
            await self.open_game(config, missing_expert(config))

        self.app.push_screen(LadderScreen(self._progress, race, lesson))

    def action_practice(self) -> None:
        from ddd_tui.training.practice import PracticeQuiz
        from ddd_tui.ui.screens.game.screen import GameScreen
        from ddd_tui.ui.screens.training.policy import QuizPolicy

        quiz = PracticeQuiz(self.context.library, self.context.coach)
        self.app.push_screen(GameScreen(QuizPolicy(quiz)), self.show_problems)

    def action_progress(self) -> None:
        from ddd_tui.ui.screens.coach.your_progress import ProgressScreen

        self.app.push_screen(ProgressScreen())

    def action_past(self) -> None:
        from ddd_tui.ui.screens.coach.past_games import PastGamesScreen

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

    @property
    def _level(self) -> str:
        level = self.context.settings.level
        return level if level in LEVELS else DEFAULT_LEVEL

    async def _train(self, training: Training) -> None:
        if training.part != "puzzles":
            await self.run_action(training.part)
            return
        from ddd_tui.ui.screens.training.daily import DailyScreen

        quiz = daily.DailyQuiz(self.context.library, self.context.coach, training.day)
        await quiz.load()
        self.app.push_screen(DailyScreen(quiz, self.puzzle_scores))

    def _training_items(self) -> list[Item]:
        say, progress, today = self.say, self._progress, date.today()
        self._shown_for = today
        day, rung = progress.day(today), ladder.next_rung(progress)
        about = f"{day_result(say, day)} {streak_line(say, daily.streak(progress, today))}"
        if day.complete:
            state = Span(f"{day.solved}/{PUZZLES_A_DAY}", "good")
        else:
            state = Span(say("puzzle.left", count=PUZZLES_A_DAY - len(day.answers)), "accent")
        climb = f"{say('menu.ladder_about')} {ladder_line(say, progress)}"
        rival = Span(horse(say, rung), "good" if rung.beaten else "dim")
        return [
            Item("puzzles", say("menu.puzzles"), about, badge=(state, Span(" ")), shortcut="d"),
            Item("ladder", say("menu.ladder"), climb, badge=(rival, Span(" ")), shortcut="h"),
            Item("practice", say("menu.practice"), say("menu.practice_about"), shortcut="e"),
            Item("progress", say("record.title"), say("record.about"), shortcut="y"),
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
        return Item("continue", say("menu.continue"), about, shortcut="c", enabled=bool(saved))

    def _set_up(self, draft: "Draft | None") -> None:
        if draft:
            self._remember(last_config=draft.config())
            self._start(draft.config(self.say))

    @work(group=REQUESTS)
    async def _start(self, config: GameConfig) -> None:
        await self.play(config)

    @work()
    async def _remember(self, **changes: Any) -> None:
        self.show_problems(await self.context.change_settings(**changes))

    @work(group=REQUESTS)
    async def _look_for_unfinished(self) -> None:
        await self._build_if_put_off()
        await self._find_unfinished()
        with suppress(ProblemError):  # the screens that need it say what is wrong
            self._progress = await self.context.library.progress()
        if self.is_active:
            # Back from a game, Enter should lead into it again and not start another.
            at = ("continue" if self._unfinished else "quick") if self._was_playing else None
            self._was_playing = False
            self._menu.offer(self._grouped(), at)

    async def _find_unfinished(self) -> None:
        try:
            found = await self.context.library.unfinished()
        except ProblemError as error:
            found = SavedGames(problems=(error.problem,))
        self._unfinished = found.latest
        self.show_problems(*found.problems)
