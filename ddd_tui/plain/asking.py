"""The questions that the menus ask: a numbered choice, a line of text, and yes or no."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Protocol, TypeVar

from ddd_tui.bus.problems import ProblemError
from ddd_tui.engine.notation import printable, quoted
from ddd_tui.plain.lines import Lines
from ddd_tui.plain.words import club_word_in, word_in
from ddd_tui.text import Translator

T = TypeVar("T")
Action = Callable[[], Awaitable[object]]


class Listener(Protocol):
    """Somebody who is told lines of text, and answers in them."""

    @property
    def lines(self) -> Lines: ...

    @property
    def say(self) -> Translator: ...

    async def tell(self, *lines: str) -> None: ...


class Quit(Exception):  # noqa: N818 - it is no error
    """The player typed `quit`, or their input ended."""


class ToMainMenu(Exception):  # noqa: N818 - it is no error
    """The player typed `menu`."""


async def ask_text(player: Listener, prompt: str) -> str:
    """Empty if they only press Enter. `quit`, `menu` and the end of the input raise."""
    player.lines.mark()
    await player.tell(prompt)
    line = await player.lines.read()
    match word_in(line, player.say):
        case "quit":
            raise Quit
        case "menu":
            raise ToMainMenu
    return printable(line or "")


async def choose(
    player: Listener,
    title: str,
    choices: Sequence[tuple[str, T]],
    words: Mapping[str, T] | None = None,
) -> T | None:
    """The value of the number that they type, or of one of the club's `words`. `None` for Enter."""
    say, numbered = player.say, {str(number): each for number, each in enumerate(choices, start=1)}
    listing = ["", title, *(f"{number}. {label}" for number, (label, _) in numbered.items())]
    await player.tell(*listing)
    while answer := await ask_text(player, say("line.ask_number", last=len(choices))):
        if chosen := numbered.get(answer.rstrip(".")):
            return chosen[1]
        if words and (word := club_word_in(answer, say)) and word in words:
            return words[word]
        match word_in(answer, say):
            case "help":
                await player.tell(*listing, say("line.menu_help"))
            case "rules":
                await player.tell(*say("plain.rules").splitlines())
            case _:
                await player.tell(say("line.not_a_choice", text=quoted(answer)))
    return None


async def offer(
    player: Listener,
    title: str,
    actions: Sequence[tuple[str, Action]],
    words: Mapping[str, Action] | None = None,
) -> bool:
    """Run the action that they choose, and tell any refusal. False if they choose none."""
    return await carry_out(player, await choose(player, title, actions, words))


async def carry_out(player: Listener, action: Action | None) -> bool:
    """The second half of `offer`."""
    if not action:
        return False
    try:
        await action()
    except ProblemError as error:
        await player.tell(player.say.problem(error.problem))
    return True


async def confirm(player: Listener, question: str) -> bool:
    """Only the word for yes agrees, so that no number typed out of habit does."""
    word = player.say("line.word_yes")
    answer = await ask_text(player, player.say("line.ask_yes", question=question, word=word))
    return answer.casefold() in (word, "yes")
