"""The game screen's policy for going through a stored game with the coach."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial

from ai.findings import Decision, Review
from ddd_tui.bus.commands import Seek
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.saves import Saved
from ddd_tui.bus.updates import Updated
from ddd_tui.engine import Move, Roll
from ddd_tui.text.summary import percent
from ddd_tui.ui.drawing.chances import chance_bar
from ddd_tui.ui.drawing.text import Line, Span, width_of
from ddd_tui.ui.game.commentator import Commentator
from ddd_tui.ui.model.prompts import Option, Prompt, Prompter
from ddd_tui.ui.model.scene import Note, Scene
from ddd_tui.ui.model.second_look import PLAYED, SecondLook
from ddd_tui.ui.model.second_try import second_try
from ddd_tui.ui.model.slider import MISTAKE_MARK, slider
from ddd_tui.ui.screens.base import CHOOSE, GO_BACK, REQUESTS
from ddd_tui.ui.screens.coach.chart import ChartScreen
from ddd_tui.ui.screens.game.key_hints import ROLLS
from ddd_tui.ui.screens.game.policy import GamePolicy
from ddd_tui.ui.screens.messages import PlayInstead
from ddd_tui.ui.widgets.bars import KeyHint

_SLIDER = 44
_TURN_SECONDS = 0.9
_AUTOPLAY = "autoplay"
_NEXT_MISTAKE = KeyHint("n", "next_mistake", "n")
_HINT, _ANSWER = KeyHint("h", "hint", "h"), KeyHint("h", "answer", "h")
_TRY = KeyHint("m", "try_move", "m")
_PLAY_ON = KeyHint("t", "play_on", "t")
_CHART = KeyHint("v", "chart", "v")
_GO_ON = KeyHint("enter", "go_on", "enter")


class ReplayPolicy(GamePolicy[None]):
    """Moves through a game by turns, by rounds, by mistakes or by itself.

    Any choice can be tried again before the coach answers it, and any turn played on from.
    It opens `at` a number of turns or at a mistake. `chart_below` says that it covers the review.
    """

    PLAYS = False

    def __init__(
        self,
        saved: Saved,
        review: Review | None = None,
        at: int | Decision = 0,
        *,
        chart_below: bool = False,
    ) -> None:
        self._saved = saved
        self._chart_below = chart_below
        self._commentator = Commentator(saved, review)
        self._last = saved.record.position.turns
        self._turns = at if isinstance(at, int) else at.position.turns
        self._look = None if isinstance(at, int) else self._commentator.choice_at(at.step)
        self._has_stepped = self._look is None
        self._autoplaying = False
        a_round = len(saved.record.seating.order)
        self._stepping = _by_key(
            {
                "left backspace": partial(self._step, -1),
                "right": partial(self._step, 1),
                "up pageup": partial(self._step, -a_round),
                "down pagedown": partial(self._step, a_round),
                "home": partial(self._step, -self._last),
                "end": partial(self._step, self._last),
                "enter space": self._toggle_autoplay,
            }
        )
        self._always = _by_key(
            {
                "n": partial(self._ask_coach, self._next_mistake),
                "h": partial(self._ask_coach, self._hint),
                "m": self._try_move,
                "t": self._play_on,
                "v": self._chart,
            }
        )

    async def run(self) -> None:
        link = self.screen.context.study.replay(self._saved.record)
        if self._turns:
            link.send(Seek(self._turns))
        self.screen.start(self._go_through)
        await self.game.follow(link)

    async def show(self, update: Updated) -> None:
        game, view, seats = self.game, update.view, self._saved.seats
        if game.playback.behind or view.position.turns != self._turns:
            return
        if self._look:
            game.present(self._look.scene(self.say, view))
            return
        scene = Scene(view, seats, update.happened, recent=bool(view.turns))
        game.playback.slow_down()
        scene = replace(scene, note=game.take_warnings())
        await game.animate(scene, [beat for beat in game.beats_for(update, seats) if beat.motion])
        game.present(scene)

    def covered(self) -> None:
        self._stop_autoplay()

    # The player's input

    def takes_key(self, key: str) -> bool:
        action = self._always.get(key) or (None if self._look else self._stepping.get(key))
        if self._look and self._look.hint and key in ("enter", "space"):
            action = partial(self._step, 1)
        if action:
            action()
        return action is not None

    def takes_pointer(self, target: object, clicked: bool) -> bool:
        if self._look:
            return False
        if clicked and isinstance(target, int):
            self._step(target - self._turns)
        elif clicked and isinstance(target, str):
            self.takes_key(target)
        return True

    def accepts(self, step: Move | Roll) -> bool:
        if self._look and not self._look.hint and not isinstance(step, Roll):
            self._ask_coach(partial(self._answer, self._look, step))
        return False

    def leave(self) -> None:
        if self._look and self._has_stepped:
            self._step(0)
        else:
            super().leave()

    # What is shown

    def heading(self, scene: Scene, usual: Line) -> Line:
        if look := self._look:
            turn = Span(self.say("replay.look", number=look.position.turns + 1) + " · ", "dim")
            words = self.say("replay.played", mark=PLAYED) if look.hint else self.say("replay.try")
            return (turn, Span(words, "accent bold"))
        chances = self._commentator.chances(len(scene.view.turns))
        if not chances:
            return (Span(self.say("replay.title") + " · ", "dim"), *usual)
        seating, width = scene.view.position.seating, self.screen.app.size.width
        if self.screen.context.small:
            return chance_bar(seating, chances, width - 2)
        bar = chance_bar(seating, chances, min(width - 56, 60))
        return (*bar, Span(" " * max(34 - width_of(usual), 1)), *usual)

    def hints(self, scene: Scene) -> tuple[KeyHint, ...]:
        if self._look and self._look.hint:
            return (CHOOSE, _GO_ON, _NEXT_MISTAKE, _CHART, GO_BACK)
        if self._look:
            return (CHOOSE, KeyHint("enter", "confirm", "enter"), _ANSWER, _NEXT_MISTAKE, GO_BACK)
        play = KeyHint("enter", "pause" if self._autoplaying else "play", "enter")
        return (play, _PLAY_ON, _TRY, _HINT, _NEXT_MISTAKE, _CHART, GO_BACK)

    def buttons(self, scene: Scene) -> tuple[KeyHint, ...]:
        second = _HINT if not self._look else _GO_ON if self._look.hint else _ANSWER
        return (KeyHint("n", "mistake", "n"), second, _TRY, _CHART, _PLAY_ON, ROLLS, GO_BACK)

    def prompt(self, prompter: Prompter) -> Prompt:
        if prompter.scene.cursor:
            return prompter.prompt()
        turns, context = len(prompter.scene.view.turns), self.screen.context
        cells = self.screen.app.size.width - 2 if context.small else _SLIDER
        marked = [mistake.turn for mistake in self._commentator.mistakes]
        line = slider(cells, turns, self._last, marked)
        title = self.say("replay.turn", number=turns, total=self._last)
        if not context.tapping:
            keys = Option((Span(self.say("replay.jump"), "dim"),))
            legend = Span(f"{MISTAKE_MARK} {self.say('review.mistake')}", "danger")
            return Prompt(title, (keys,), aside=legend if marked else None, slider=line)
        play = self.say("do.pause" if self._autoplaying else "do.play").capitalize()
        labels = {"up": "◀◀", "left": "◀", "enter": play, "right": "▶", "down": "▶▶"}
        keypad = (Span(f" {label} ", "accent bold", target=key) for key, label in labels.items())
        return Prompt(title, slider=line, keypad=tuple(keypad))

    def commentary(self, prompter: Prompter) -> Note:
        scene, narrator, say = prompter.scene, prompter.narrator, self.say
        if scene.note or scene.cursor:
            return prompter.commentary()
        if not (turn := scene.last_turn):
            tapping = self.screen.context.tapping
            return Note(say("replay.opening_tap" if tapping else "replay.opening"), "text")
        told, turns = narrator.turn(turn), len(scene.view.turns)
        if loss := sum(each.loss for each in self._commentator.mistakes if each.turn == turns):
            return Note(f"{say('replay.mistake', loss=percent(say, loss))} {told}")
        return Note(
            f"{told} {narrator.verdict()}" if scene.view.position.finished else told, "text"
        )

    # Moving through the game

    def _step(self, turns: int) -> None:
        self._stop_autoplay()
        self._has_stepped = True
        self._seek(self._turns + turns)

    def _seek(self, turns: int, look: SecondLook | None = None) -> None:
        turns = max(0, min(turns, self._last))
        if (turns, look) != (self._turns, self._look):
            self._turns, self._look = turns, look
            self.game.playback.skip()
            self.game.send(Seek(turns))

    def _toggle_autoplay(self) -> None:
        if self._autoplaying:
            self._stop_autoplay()
        else:
            self._autoplaying = True
            self.screen.start(self._autoplay, group=_AUTOPLAY)
        self.screen.fill()

    async def _autoplay(self) -> None:
        if self._turns == self._last:
            self._seek(0)
        while self._turns < self._last:
            self._seek(self._turns + 1)
            await asyncio.sleep(_TURN_SECONDS)
        self._autoplaying = False
        self.screen.fill()

    def _stop_autoplay(self) -> None:
        self._autoplaying = False
        self.screen.workers.cancel_group(self.screen, _AUTOPLAY)

    def _play_on(self) -> None:
        record = self._saved.record.until(self._turns)
        if record.position.finished:
            self._tell(self.say("replay.over"))
        else:
            game = Saved("", second_try(record, self._saved.seat), datetime.now())
            self.screen.post_message(PlayInstead(game))

    def _chart(self) -> None:
        if self._chart_below:
            self.screen.finish(None)
        else:
            self.screen.app.push_screen(
                ChartScreen(self._saved, self._commentator.review), self._go_to
            )

    def _go_to(self, at: int | Decision | None) -> None:
        if isinstance(at, Decision):
            self._look_at(self._commentator.choice_at(at.step))
        elif at is not None:
            self._step(at - self._turns)

    # The coach

    async def _go_through(self) -> None:
        with suppress(ProblemError):  # it is told if the player asks for a mistake
            await self._commentator.go_through(self.screen.context.coach)
            self.screen.fill()

    def _ask_coach(self, job: Callable[[], Coroutine[None, None, None]]) -> None:
        async def ask() -> None:
            try:
                await job()
            except ProblemError as error:
                self._tell(self.screen.context.describe(error.problem))

        self._stop_autoplay()
        self.screen.start(ask, group=REQUESTS)

    async def _next_mistake(self) -> None:
        await self._commentator.go_through(self.screen.context.coach)
        if look := self._commentator.next_mistake(self._turns, self._look):
            self._look_at(look)
        else:
            self._tell(self.say("review.flawless"), "text")

    async def _hint(self) -> None:
        look = self._look if self._look and not self._look.hint else self._next_choice()
        if look:
            await self._answer(look, None)

    def _try_move(self) -> None:
        if look := self._next_choice():
            self._look_at(look)

    def _next_choice(self) -> SecondLook | None:
        if not (look := self._commentator.next_choice(self._turns, self._look)):
            self._tell(self.say("replay.no_choice"))
        return look

    async def _answer(self, look: SecondLook, tried: Move | None) -> None:
        self._look_at(await self._commentator.answered(self.screen.context.coach, look, tried))

    def _look_at(self, look: SecondLook) -> None:
        self._stop_autoplay()
        self._seek(look.position.turns, look)

    def _tell(self, text: str, pen: str = "danger") -> None:
        if scene := self.game.scene:
            self.game.present(replace(scene, note=Note(text, pen)))


def _by_key(actions: dict[str, Callable[[], None]]) -> dict[str, Callable[[], None]]:
    return {key: action for keys, action in actions.items() for key in keys.split()}
