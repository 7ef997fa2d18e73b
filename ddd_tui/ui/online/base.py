"""What the online screens may use of their app."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from textual import getters
from textual.screen import Screen

from ddd_tui.bus.club import Club, Visit
from ddd_tui.bus.problems import ProblemError
from ddd_tui.ui.app import DerbyApp
from ddd_tui.ui.screens.page import Page

Result = TypeVar("Result")


class Address(NamedTuple):
    """Where players find the server."""

    host: str
    port: int

    def command(self, *words: str, terminal: bool = False) -> str:
        port = ("-p", str(self.port)) if self.port != 22 else ()
        return " ".join(("ssh", *(("-t",) if terminal else ()), *port, self.host, *words))

    def joining(self, code: str) -> str:
        return self.command("join", code, terminal=True)


class ClubApp(DerbyApp):
    club: Club
    address: Address

    def screen_for(self, visit: Visit) -> Screen[str | None]:
        """The game if the visitor is at one, and otherwise the waiting room."""
        raise NotImplementedError

    def go(self, enter: Callable[[], Visit]) -> bool:
        """Go to a table. If the server refuses, the reason waits in `problems`."""
        try:
            self.push_screen(self.screen_for(enter()))
        except ProblemError as error:
            self.problems.append(error.problem)
            return False
        return True


class ClubPage(Page[Result], Generic[Result]):
    app = getters.app(ClubApp)
