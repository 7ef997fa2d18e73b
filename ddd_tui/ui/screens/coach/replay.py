"""The game screen's policy for stepping through a stored game."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial

from ddd_tui.bus.commands import Seek
from ddd_tui.bus.saves import Saved
from ddd_tui.bus.updates import Updated
from ddd_tui.config.game import DEFAULT_LEVEL
from ddd_tui.engine import Player, Record
from ddd_tui.engine.extras import marked_helped
from ddd_tui.engine.record import HUMAN
from ddd_tui.ui.drawing.text import Line, Span
from ddd_tui.ui.model.prompts import Option, Prompt, Prompter
from ddd_tui.ui.model.scene import Note, Scene
from ddd_tui.ui.screens.base import GO_BACK
from ddd_tui.ui.screens.coach.review import ReviewScreen
from ddd_tui.ui.screens.game.key_hints import ROLLS
from ddd_tui.ui.screens.game.policy import GamePolicy
from ddd_tui.ui.screens.messages import PlayInstead
from ddd_tui.ui.widgets.bars import KeyHint

_SLIDER = 44
_TURN_SECONDS = 0.9
_AUTOPLAY = "autoplay"


class ReplayPolicy(GamePolicy[None]):
    """Moves through a game by turns, by rounds or by itself, and can play on from any turn."""

    PLAYS = False

    def __init__(self, saved: Saved) -> None:
        self._saved = saved
        self._last = saved.record.position.turns
        self._turns = 0
        self._autoplaying = False
        a_round = len(saved.record.seating.order)
        actions: dict[str, Callable[[], None]] = {
            "left backspace": partial(self._step, -1),
            "right": partial(self._step, 1),
            "up pageup": partial(self._step, -a_round),
            "down pagedown": partial(self._step, a_round),
            "home": partial(self._step, -self._last),
            "end": partial(self._step, self._last),
            "enter space": self._toggle_autoplay,
            "t": self._try_again,
            "v": self._review,
        }
        self._actions = {key: action for keys, action in actions.items() for key in keys.split()}

    async def run(self) -> None:
        await self.game.follow(self.screen.context.study.replay(self._saved.record))

    async def show(self, update: Updated) -> None:
        game, view, seats = self.game, update.view, self._saved.seats
        if game.playback.behind:
            return
        scene = Scene(view, seats, update.happened, recent=bool(view.turns))
        narrator = scene.narrator(self.say)
        opening = "replay.opening_tap" if self.screen.context.tapping else "replay.opening"
        told = narrator.turn(view.turns[-1]) if view.turns else self.say(opening)
        if view.position.finished:
            told = f"{told} {narrator.verdict()}"
        scene = replace(scene, note=game.take_warnings() or Note(told, "text"))
        game.playback.slow_down()
        await game.animate(scene, [beat for beat in game.beats_for(update, seats) if beat.motion])
        game.present(scene)

    def covered(self) -> None:
        self._stop_autoplay()

    def takes_key(self, key: str) -> bool:
        if action := self._actions.get(key):
            action()
        return action is not None

    def takes_pointer(self, target: object, clicked: bool) -> bool:
        if clicked and isinstance(target, int):
            self._step(target - self._turns)
        elif clicked and isinstance(target, str):
            self.takes_key(target)
        return True

    def heading(self, scene: Scene, usual: Line) -> Line:
        return (Span(self.say("replay.title") + " · ", "dim"), *usual)

    def hints(self, scene: Scene) -> tuple[KeyHint, ...]:
        return (
            KeyHint("arrows", "step"),
            KeyHint("enter", "pause" if self._autoplaying else "play", "enter"),
            KeyHint("t", "try_again", "t"),
            KeyHint("v", "review", "v"),
            GO_BACK,
        )

    def buttons(self, scene: Scene) -> tuple[KeyHint, ...]:
        return (KeyHint("t", "try_here", "t"), KeyHint("v", "review", "v"), ROLLS, GO_BACK)

    def prompt(self, prompter: Prompter) -> Prompt:
        turns, context = len(prompter.scene.view.turns), self.screen.context
        cells = self.screen.app.size.width - 2 if context.small else _SLIDER
        here = turns * (cells - 1) // max(self._last, 1)
        slider = tuple(
            Span(
                "●" if cell == here else "─",
                "accent" if cell <= here else "dim",
                target=round(cell * self._last / max(cells - 1, 1)),
            )
            for cell in range(cells)
        )
        title = self.say("replay.turn", number=turns, total=self._last)
        if not context.tapping:
            return Prompt(title, (Option((Span(self.say("replay.jump"), "dim"),)),), slider=slider)
        play = self.say("do.pause" if self._autoplaying else "do.play").capitalize()
        keys = {"up": "◀◀", "left": "◀", "enter": play, "right": "▶", "down": "▶▶"}
        keypad = (Span(f" {label} ", "accent bold", target=key) for key, label in keys.items())
        return Prompt(title, slider=slider, keypad=tuple(keypad))

    def _step(self, turns: int) -> None:
        self._stop_autoplay()
        self._seek(self._turns + turns)

    def _seek(self, turns: int) -> None:
        turns = max(0, min(turns, self._last))
        if turns != self._turns:
            self._turns = turns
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

    def _try_again(self) -> None:
        record = self._saved.record.until(self._turns)
        if not record.position.finished:
            game = Saved("", second_try(record, self._saved.seat), datetime.now())
            self.screen.post_message(PlayInstead(game))
        elif scene := self.game.scene:
            self.game.present(replace(scene, note=Note(self.say("replay.over"))))

    def _review(self) -> None:
        self.screen.app.push_screen(ReviewScreen(self._saved))


def second_try(record: Record, seat: int | None) -> Record:
    """The same position as a game of its own, with new dice. Knowing the first try is a help."""
    players = list(record.players)
    if seat is not None:  # the other people are not here to play
        players = [
            Player(DEFAULT_LEVEL, player.name) if player.human and number != seat else player
            for number, player in enumerate(players)
        ]
    if not any(player.human for player in players):
        seat = record.seating.owner(record.position.colour) or 0
        players[seat] = players[seat]._replace(kind=HUMAN)
    fresh = Record(record.seating, tuple(players), record.length, record.steps)
    return marked_helped(fresh)
