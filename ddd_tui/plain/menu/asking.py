"""The questions that the menus ask: a numbered choice, a line of text, and yes or no."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from ddd_tui.bus.problems import ProblemError
from ddd_tui.engine.notation import printable, quoted
from ddd_tui.plain.online import OnlineLines
from ddd_tui.plain.words import word_in

T = TypeVar("T")
Action = Callable[[], Awaitable[object]]


class Quit(Exception):  # noqa: N818 - it is no error
    """The player typed `quit`, or their input ended."""


class ToMainMenu(Exception):  # noqa: N818 - it is no error
    """The player typed `menu`."""


async def ask_text(online: OnlineLines, prompt: str) -> str:
    """Empty if they only press Enter. `quit`, `menu` and the end of the input raise."""
    online.lines.mark()
    await online.tell(prompt)
    line = await online.lines.read()
    match word_in(line, online.say):
        case "quit":
            raise Quit
        case "menu":
            raise ToMainMenu
    return printable(line or "")


async def choose(online: OnlineLines, title: str, choices: Sequence[tuple[str, T]]) -> T | None:
    """The value beside the label whose number they type. `None` if they only press Enter."""
    say, numbered = online.say, {str(number): each for number, each in enumerate(choices, start=1)}
    listing = ["", title, *(f"{number}. {label}" for number, (label, _) in numbered.items())]
    await online.tell(*listing)
    while answer := await ask_text(online, say("line.ask_number", last=len(choices))):
        if chosen := numbered.get(answer.rstrip(".")):
            return chosen[1]
        match word_in(answer, say):
            case "help":
                await online.tell(*listing, say("line.menu_help"))
            case "rules":
                await online.tell(*say("plain.rules").splitlines())
            case _:
                await online.tell(say("line.not_a_choice", text=quoted(answer)))
    return None


async def offer(online: OnlineLines, title: str, actions: Sequence[tuple[str, Action]]) -> bool:
    """Run the action that they choose, and tell any refusal. False if they choose none."""
    if not (action := await choose(online, title, actions)):
        return False
    try:
        await action()
    except ProblemError as error:
        await online.tell(online.say.problem(error.problem))
    return True


async def confirm(online: OnlineLines, question: str) -> bool:
    """Only the word for yes agrees, so that no number typed out of habit does."""
    word = online.say("line.word_yes")
    answer = await ask_text(online, online.say("line.ask_yes", question=question, word=word))
    return answer.casefold() in (word, "yes")
