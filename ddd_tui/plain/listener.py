"""The player of the line mode: what they are told, and the lines that they answer with."""

import asyncio
from collections.abc import Callable, Collection, Coroutine, Sequence
from contextlib import suppress
from typing import TypeVar

from ddd_tui.bus.problems import LATE
from ddd_tui.engine.notation import printable, quoted
from ddd_tui.pages.navigator import Navigator
from ddd_tui.pages.page import Quit, Restart
from ddd_tui.pages.view import Action
from ddd_tui.plain.lines import Lines
from ddd_tui.plain.words import LEAVING, chat_in, club_word_in, word_in
from ddd_tui.runtime.tasks import BackgroundTasks
from ddd_tui.text import Translator

T = TypeVar("T")
_ANY_TIME = {
    "pause": ("pause", "pause_after"),
    "play": ("play", "play_after"),
    "standings": ("standings",),
    "night": ("night",),
    "join": ("join",),
    "turns": ("slow", "next_turn"),
    "rolls": ("rolls",),
    "mute": ("mute",),
    "analyse": ("analyse",),
    "table": ("table",),
}
"""Words that are obeyed whatever is being asked, if the page has one of these offers."""
_AT_A_TIME = 20
_LAST_WORDS_SECONDS = 0.5  # a pipe may stay open, and say nothing


class Listener:
    """Reads at most one line ahead, and never loses it, though any question may be cancelled.

    A pipe is read in order: a line that is no word waits for its question, as does the end.
    """

    def __init__(self, navigator: Navigator, lines: Lines, stage: Callable[[], object]) -> None:
        self.lines = lines
        self.acting = BackgroundTasks()
        self.is_owed = False
        """Whether a script has been asked for a move, and has yet to answer."""
        self._navigator, self._stage = navigator, stage
        self._reading: asyncio.Task[str | None] | None = None
        self._was_challenged = self._was_warned = False

    @property
    def say(self) -> Translator:
        return self._navigator.user.say

    def tell(self, *lines: str) -> None:
        news = self._navigator.news
        self._was_challenged |= bool(news and news.challenger)
        for line in lines:
            self.lines.write(line)

    def close(self) -> None:
        if self._reading:
            self._reading.cancel()

    async def act(self, action: Action) -> bool:
        """False if it is not on offer. If it leads to another question, this never returns."""
        return await self._then_give_way(self._navigator.act(action))

    # Reading

    async def read(self) -> str:
        """The next line for the page. `quit`, `menu` and the end of the input leave instead."""
        while True:
            await self._peek()
            if (line := await self._take()) is not None:
                return line

    async def read_meanwhile(
        self, words: Collection[str], drops: Callable[[str], bool] = lambda line: False
    ) -> str:
        """While nothing is asked. From a pipe, only one of these words."""
        while True:
            line = await self._peek()
            is_word = line is not None and (
                word_in(line, self.say) in words or self._any_time(line)
            )
            if line is not None and (not printable(line) or drops(line)):
                self._reading = None
            elif not (is_word or self.lines.interactive):
                await asyncio.Future()
            elif (line := await self._take()) is not None:
                return line

    async def drop_late_answer(self) -> None:
        """Its question has gone. Taken for the next one, it would put a script out of step."""
        await self.read()
        self.is_owed = False
        self.tell(self.say.problem(LATE))

    async def take_last_words(self) -> None:
        """Before a slow game's command ends: any chat that comes next in the pipe."""
        with suppress(TimeoutError):
            while not self.lines.interactive:
                line = await asyncio.wait_for(self._peek(), _LAST_WORDS_SECONDS)
                if (text := chat_in(line or "", self.say)) is None:
                    return
                self._reading = None
                await self._navigator.act(Action("say", text))

    async def ask_text(self, prompt: str) -> str:
        """Empty if they only press Enter."""
        self.lines.mark()
        self.tell(prompt)
        return printable(await self.read())

    async def choose(self, title: str, choices: Sequence[tuple[str, T]]) -> T | None:
        """The value of the number typed, or `None` for Enter. Long lists come in parts."""
        say, shown = self.say, _AT_A_TIME
        numbered = {str(number): each for number, each in enumerate(choices, start=1)}
        listing = [f"{number}. {label}" for number, (label, _) in numbered.items()]
        self.tell("", title, *listing[:shown])
        while True:
            self.tell(*[say("line.more_choices")] * (shown < len(choices)))
            prompt = (
                say("line.ask_number", last=min(shown, len(choices)))
                if choices[1:]
                else say("line.ask_one")
            )
            if not (answer := await self.ask_text(prompt)):
                return None
            if chosen := numbered.get(answer.rstrip(".")):
                return chosen[1]
            if club_word_in(answer, say) == "more":
                self.tell(*listing[shown : shown + _AT_A_TIME])
                shown += _AT_A_TIME
            elif (word := word_in(answer, say)) == "help":
                self.tell("", title, *listing[:shown], say("line.menu_help"))
            elif word == "rules":
                self.tell(*say("plain.rules").splitlines())
            else:
                self.tell(say("line.not_a_choice", text=quoted(answer)))

    async def _peek(self) -> str | None:
        """Any line takes the player's seat back from a bot."""
        self._reading = reading = self._reading or asyncio.create_task(self.lines.read())
        await asyncio.wait([reading])  # which, if cancelled, leaves the read going
        if reading.result() is not None and self._navigator.page.view().offer("reclaim"):
            await self.act(Action("reclaim"))
        return reading.result()

    async def _take(self) -> str | None:
        """The line that was peeked at, or `None` if it has been obeyed here."""
        assert self._reading
        line, self._reading = self._reading.result(), None
        word, navigator = word_in(line, self.say), self._navigator
        was_warned, self._was_warned = self._was_warned, False
        if line is None or word in LEAVING:
            at_stake = navigator.page.view().at_stake
            if line and at_stake and self.lines.interactive and not was_warned:
                self._was_warned = True
                self.tell(at_stake, self.say("line.leave_again"))
                return None
            self.is_owed = False
            self.tell(*filter(None, [navigator.page.view().parting]))
            await self._then_give_way(navigator.go(Restart() if word == "menu" else Quit()))
            return ""  # at the menu already
        if not (action := self._any_time(line)):
            return line
        # The question is put again after those pages.
        self.is_owed &= action.id not in ("rolls", "analyse", "table")
        await self.act(action)
        return None

    def _any_time(self, line: str) -> Action | None:
        view, word = self._navigator.page.view(), club_word_in(line, self.say)
        if word in ("accept", "decline"):
            return Action(word) if self._was_challenged else None
        if (text := chat_in(line, self.say)) is not None:
            return Action("say", text) if view.offer("say") else None
        return next((Action(id_) for id_ in _ANY_TIME.get(word or "", ()) if view.offer(id_)), None)

    async def _then_give_way(self, action: Coroutine[None, None, T]) -> T:
        stage = self._stage()
        result = await asyncio.shield(self.acting.start(action))
        if self._stage() != stage:
            await asyncio.Future()
        return result
