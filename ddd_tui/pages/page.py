"""A page: one screen's worth of the program, as a plain object that needs no terminal."""

from collections.abc import Callable
from typing import NamedTuple

from ddd_tui.bus.problems import Problem
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, Focus, Notice, PageView
from ddd_tui.text import Translator


class Open(NamedTuple):
    """Go to a page, from which Back returns to this one."""

    to: "str | Page"
    """Mostly an address."""
    given: object = None
    """What the page is about, if that is at hand: a game, say. An address alone fetches it."""
    action: str = ""
    """Something to do there at once, as a command or an invitation does."""


class Replace(Open):
    """The same, but the new page takes this one's place, and whatever this one holds."""


class Restart(NamedTuple):
    """Leave every page but the menu, and then open another, if one is given."""

    then: Open | None = None


class Uncover(NamedTuple):
    """Leave the pages that cover this one, and then open another, if one is given."""

    then: Open | None = None


class Back(NamedTuple):
    problem: Problem | None = None
    """For the page below to tell."""
    then: "Go" = None
    """Where to go on from there."""


class Quit(NamedTuple):
    pass


Go = Open | Restart | Uncover | Back | Quit | Notice | None
"""Where an action leads. With a notice or with nothing, the page stays."""


class Signal:
    """Calls its listener, if it has one. A page's parts hold this, so that none holds the page."""

    def __init__(self) -> None:
        self.listener: Callable[[], object] | None = None

    def __call__(self) -> None:
        if self.listener:
            self.listener()


class Page:
    """A subclass writes `view`, and whichever of the coroutines it needs.

    Any of them may raise `ProblemError`, which the navigator turns into a notice.
    """

    address: str
    """Enough to open it again. A question or a code has that of the page below."""

    def __init__(self, user: User) -> None:
        self.user = user
        self.changed = Signal()
        """Call it when the view has changed, other than by an action."""
        self.notice: Notice | None = None
        self.focus: Focus | None = None
        self.wants: Go = None

    @property
    def say(self) -> Translator:
        return self.user.say

    @property
    def busy(self) -> bool:
        """Whether the last action has yet to show its effect, so that the next must wait."""
        return False

    @property
    def question(self) -> object:
        """A value that changes when the player is asked something else."""
        return None

    @property
    def calls(self) -> int:
        """How often it has called the player, who may be looking elsewhere."""
        return 0

    def view(self) -> PageView:
        raise NotImplementedError

    async def load(self) -> None:
        """Awaited each time before it comes into sight. At first, a refusal keeps it shut."""

    async def act(self, action: Action) -> Go:
        """Only an action that the view offers comes here, or one that it was opened with."""
        return None

    def back(self) -> Go:
        return Back()

    async def follow(self) -> None:
        """Runs while it is in sight."""

    async def run(self) -> None:
        """Runs while it is open, covered or not. A refusal closes it."""

    async def leave(self) -> None:
        """The player has left it. That is not so if they are cut off, or it is replaced."""

    def go(self, where: Go) -> None:
        """Go somewhere without an action. But for `Uncover`, that waits until it is in sight."""
        self.wants = where
        self.changed()

    def tell(self, *problems: Problem | None) -> None:
        """Add to the notice, which stands until the next action."""
        told = self.notice.lines if self.notice else ()
        lines = dict.fromkeys((*told, *(self.say.problem(each) for each in problems if each)))
        if len(lines) > len(told):
            self.notice = Notice(tuple(lines))
            self.changed()
