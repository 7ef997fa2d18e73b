"""The limits on connections, which a front end and the lobby both apply."""

from ddd_tui.bus.problems import Problem, ProblemKind
from ddd_tui.config.limits import Limits


def refusal_of_one_more(limits: Limits, in_all: int, from_its_address: int) -> Problem | None:
    if in_all >= limits.max_connections:
        return Problem("admission.full", {"count": limits.max_connections}, ProblemKind.SHUT_OUT)
    if from_its_address >= limits.max_per_address:
        return Problem("admission.crowded", {"count": limits.max_per_address}, ProblemKind.SHUT_OUT)
    return None
