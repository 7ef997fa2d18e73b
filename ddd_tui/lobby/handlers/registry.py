"""The table from a message's type to its handler."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, get_type_hints

from ddd_tui.lobby.lobby import Lobby

Handler = Callable[[Lobby, Any], Awaitable[object]]
H = TypeVar("H", bound=Handler)

HANDLERS: dict[type, Handler] = {}


def handler(function: H) -> H:
    """Register a function for the type of its second parameter.

    It returns the reply, or a topic's stream, and refuses by raising `ProblemError`. Other sessions
    act during each `await`, so whatever it checks of them it must check after the last.
    """
    _, message_type, _ = get_type_hints(function).values()
    HANDLERS[message_type] = function
    return function
