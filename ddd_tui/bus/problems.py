"""Something that went wrong, as data that each player reads in their own language."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ddd_tui.engine import RuleError


@dataclass(frozen=True)
class Problem:
    """A message's key and its facts. A fact may itself be a problem: the cause."""

    key: str
    facts: Mapping[str, object] = field(default_factory=dict)

    @classmethod
    def of(cls, error: RuleError) -> "Problem":
        rule = cls(f"fault.{error.fault}", error.facts)
        if error.line is None:
            return rule
        return cls("fault.on_line", {"line": error.line, "rule": rule})


class ProblemError(Exception):
    """Carries a problem up to whoever can show it."""

    def __init__(self, key: str, **facts: object) -> None:
        super().__init__(key)
        self.problem = Problem(key, facts)
