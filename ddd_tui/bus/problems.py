"""Something that went wrong, as data that each player reads in their own language."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import TypeAlias

from ddd_tui.engine import RuleError

Fact: TypeAlias = "str | int | Problem"


class ProblemKind(StrEnum):
    """What a program may do about a problem. Its key only chooses the words."""

    OTHER = auto()
    LATE = auto()
    """The question has changed, and an update says how."""
    ILLEGAL = auto()
    """A move breaks a rule."""
    SERVER_AWAY = auto()
    """Connecting again may work."""
    SHUT_OUT = auto()
    """The connection is unwelcome, and is to be closed."""
    LINKED = auto()
    """The session has ended because its device is another member's now."""
    TURNED_DOWN = auto()
    """A challenge was declined, or not answered."""
    ONLY_OFFERED = auto()
    """The fact `code` is that of a slow game which has yet to begin."""
    BACK_IN_NIGHT = auto()
    """A return code was right, but leads to a club night and to no game."""


@dataclass(frozen=True)
class Problem:
    """A message's key and its facts. A fact may be a `Colour`, or another problem: the cause."""

    key: str
    facts: Mapping[str, Fact] = field(default_factory=dict)
    kind: ProblemKind = ProblemKind.OTHER

    @classmethod
    def about(cls, key: str, /, **facts: object) -> "Problem":
        """A problem whose other facts, such as paths and exceptions, are turned into text."""
        plain = (str, int, Problem)
        return cls(key, {name: f if isinstance(f, plain) else str(f) for name, f in facts.items()})

    @classmethod
    def of(cls, error: RuleError) -> "Problem":
        rule = cls.about(f"fault.{error.fault}", **error.facts)
        if error.field:
            return cls("fault.in_field", {"field": cls(f"field.{error.field}"), "rule": rule})
        if error.line is None:
            return replace(rule, kind=ProblemKind.ILLEGAL)
        return cls("fault.on_line", {"line": error.line, "rule": rule})


class ProblemError(Exception):
    """Carries a problem up to whoever can show it."""

    def __init__(self, key: str, /, **facts: object) -> None:
        super().__init__(key)
        self.problem = Problem.about(key, **facts)

    @classmethod
    def of(cls, problem: Problem) -> "ProblemError":
        error = cls(problem.key)
        error.problem = problem
        return error


LATE = Problem("refused.late", kind=ProblemKind.LATE)
BANNED = Problem("admission.banned", kind=ProblemKind.SHUT_OUT)
CLOSING = Problem("admission.closing", kind=ProblemKind.SERVER_AWAY)
