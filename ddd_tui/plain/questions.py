"""What a player is asked, and what their answer means."""

import re
from collections.abc import Iterator
from typing import Protocol

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.view import View
from ddd_tui.engine import Die, Move, Place, Roll, RuleError, Start, Take, read_step
from ddd_tui.engine.notation import quoted
from ddd_tui.engine.outcomes import Outcome
from ddd_tui.plain.words import pick_in
from ddd_tui.text.narrator import Narrator
from ddd_tui.text.story import two_dice

_NUMBERS = re.compile(r"[0-9](?:[ ,]*[0-9])?")


class Question(Protocol):
    def lines(self) -> Iterator[str]:
        """What there is to choose from."""

    def prompt(self) -> str: ...

    def step(self, answer: str) -> Move | Roll:
        """Raises `ProblemError` if the answer cannot be read. The table judges the rest."""


def in_order(view: View) -> list[Outcome]:
    """The choices, with those that bring a rival home last: people answer 1 out of habit."""
    return sorted(view.choices, key=lambda choice: choice.gift)


class WhichMove:
    def __init__(self, narrator: Narrator, picks: dict[int, Take]) -> None:
        self._narrator = narrator
        self._position = narrator.view.position
        self._choices = in_order(narrator.view)
        self._picks = picks

    def lines(self) -> Iterator[str]:
        yield self._task()
        for number, choice in enumerate(self._choices, start=1):
            yield f"{number}. {choice.move}: {self._effect(choice)}"
        if self._picks:
            say = self._narrator.say
            words = (
                say("plain.pick_word", word=say(f"plain.pick_{own}"), pick=say(f"pick.own_{own}"))
                for own in sorted(self._picks)
            )
            yield say("plain.or_pick", words=", ".join(words))

    def prompt(self) -> str:
        return self._narrator.say("plain.ask_move", last=len(self._choices))

    def step(self, answer: str) -> Move | Roll:
        if answer.removesuffix(".").isdecimal():
            number = int(answer.removesuffix("."))
            if not 1 <= number <= len(self._choices):
                raise ProblemError("plain.no_such_number", number=quoted(answer))
            return self._choices[number - 1].move
        if self._picks and (own := pick_in(answer, self._narrator.say)) is not None:
            if own not in self._picks:
                raise ProblemError("plain.no_such_pick", pick=self._narrator.say(f"pick.own_{own}"))
            return self._picks[own]
        try:
            step = read_step(answer)
        except RuleError:
            step = None
        if step is None or isinstance(step, Roll):
            example = self._choices[0].move
            raise ProblemError("plain.not_a_move", text=quoted(answer), example=example)
        return step

    def _task(self) -> str:
        seat, roll = self._position.mover, self._position.roll
        if not roll:
            return self._narrator.about(seat, "plain.take")
        if len(roll) == 1:
            colour, number = roll[0]
            return self._narrator.about(seat, "plain.start", colour=colour, number=number)
        return self._narrator.about(seat, "plain.place", **two_dice(roll))

    def _effect(self, choice: Outcome) -> str:
        say, move = self._narrator.say, choice.move
        if isinstance(move, Take):
            first, second = move.colours
            key = "plain.take_pair" if first == second else "plain.take_mixed"
            return say(key, first=first, second=second)
        if isinstance(move, Start):
            return say("plain.start_on", lane=move.lane)
        assert isinstance(move, Place)
        effect = self._narrator.effect(choice)
        key = "plain.place_on" if choice.winner is None else "plain.win_on"
        return f"{say(key, lane=move.lane, effect=effect)} {self._narrator.aftermath(choice)}"


class WhichRoll:
    """With real dice, whoever is at the keyboard rolls for everyone."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._position = narrator.view.position

    def lines(self) -> Iterator[str]:
        yield self._narrator.about(self._position.mover, "plain.roll")

    def prompt(self) -> str:
        hand = self._position.hand
        if hand.count(hand[0]) == 2:
            return self._narrator.say("plain.ask_pair", colour=hand[0])
        return self._narrator.say("plain.ask_roll", first=hand[0], second=hand[-1], count=len(hand))

    def step(self, answer: str) -> Move | Roll:
        hand = self._position.hand
        numbers = [int(digit) for digit in re.findall("[0-9]", answer)]
        if not _NUMBERS.fullmatch(answer) or len(numbers) != len(hand):
            raise ProblemError("plain.not_a_roll", text=quoted(answer), count=len(hand))
        return Roll(tuple(map(Die, hand, numbers)))
