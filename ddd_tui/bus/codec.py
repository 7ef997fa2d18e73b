"""The lobby's messages as JSON, for a transport that leaves the process.

A request or topic names its type. What answers it does not, since that follows from its type.
"""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import is_dataclass, replace
from functools import cache, lru_cache
from typing import Any, TypeVar, cast, get_args, get_type_hints

from cattrs import BaseValidationError, Converter
from cattrs.preconf.json import make_converter
from cattrs.strategies import configure_tagged_union

from ddd_tui.bus import admin_requests, club_requests, member_requests, requests
from ddd_tui.bus.commands import Command
from ddd_tui.bus.link import Role
from ddd_tui.bus.problems import Fact, Problem, ProblemError, ProblemKind
from ddd_tui.bus.room_view import RoomOptions, RoomStage
from ddd_tui.bus.transport import Request, Topic
from ddd_tui.bus.view import Turn
from ddd_tui.engine import Colour, Lane, Move, Roll, Seating, Step, read_step
from ddd_tui.engine.extras import Match
from ddd_tui.engine.outcomes import Outcome

T = TypeVar("T")

MESSAGES: dict[str, type] = {
    name: kind
    for module in (requests, member_requests, club_requests, admin_requests)
    for name, kind in vars(module).items()
    if isinstance(kind, type) and issubclass(kind, Request | Topic)
}


class CodecError(ValueError):
    """The bytes are not a message of this version."""


def encode(message: Request[Any] | Topic[Any]) -> bytes:
    """One line, as is every encoding here."""
    return _dump([type(message).__name__, _converter.unstructure(message)])


def decode(data: bytes) -> Request[Any] | Topic[Any]:
    with _decoding():
        name, fields = json.loads(data)
        return cast(Request[Any], _converter.structure(fields, MESSAGES[name]))


def encode_answer(message: Request[T] | Topic[T], answer: T) -> bytes:
    """A request's reply, or an item of a topic."""
    return _dump({"answer": _converter.unstructure(answer, answer_type(type(message)))})


def encode_refusal(problem: Problem) -> bytes:
    return _dump({"refusal": _converter.unstructure(problem)})


def decode_answer(message: Request[T] | Topic[T], data: bytes) -> T:
    """Raises `ProblemError` for a refusal."""
    with _decoding():
        reply = json.loads(data)
        if "refusal" not in reply:
            return cast(T, _converter.structure(reply["answer"], answer_type(type(message))))
        problem = _converter.structure(reply["refusal"], Problem)
    raise ProblemError.of(problem)


@cache
def fingerprint() -> str:
    """It changes whenever the shape of any message or answer does."""
    shapes: dict[str, list[str]] = {}

    def describe(kind: Any) -> str:
        if parts := get_args(kind):
            return f"[{' '.join(map(describe, parts))}]"
        name = getattr(kind, "__name__", "")
        if isinstance(kind, type) and name not in shapes:
            shapes[name] = [*getattr(kind, "__members__", ())]
            hints = get_type_hints(kind) if is_dataclass(kind) or hasattr(kind, "_fields") else {}
            shapes[name] += [f"{field}:{describe(hint)}" for field, hint in hints.items()]
        return name

    answered = (kind for kind in MESSAGES.values() if not getattr(kind, "__parameters__", ()))
    pairs = sorted((describe(kind), describe(answer_type(kind))) for kind in answered)
    return f"{zlib.crc32(_dump([pairs, sorted(shapes.items())])):08x}"


def answer_type(message: type) -> Any:
    """The `T` of a `Request[T]` or a `Topic[T]`."""
    (base,) = message.__orig_bases__  # type: ignore[attr-defined]
    return get_args(base)[0]


def _dump(value: object) -> bytes:
    return _encoder.encode(value).encode()


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, LookupError, RecursionError, BaseValidationError) as error:
        raise CodecError from error


def _problem_to_json(problem: Problem) -> dict[str, object]:
    def plain(fact: Fact) -> object:
        if isinstance(fact, Problem):
            return _problem_to_json(fact)
        return {"colour": fact} if isinstance(fact, Colour) else fact

    facts = {name: plain(fact) for name, fact in problem.facts.items()}
    return {"key": problem.key, "facts": facts, "kind": problem.kind}


def _problem_from_json(value: Any, _: object = None) -> Problem:
    def fact(plain: Any) -> object:
        if not isinstance(plain, dict):
            return plain
        return Colour(plain["colour"]) if "colour" in plain else _problem_from_json(plain)

    problem = Problem.about(value["key"], **{name: fact(f) for name, f in value["facts"].items()})
    return replace(problem, kind=ProblemKind(value["kind"]))


def _new_converter() -> Converter:
    converter = make_converter()
    converter.register_unstructure_hook(Problem, _problem_to_json)
    converter.register_structure_hook(Problem, _problem_from_json)
    converter.register_structure_hook(type(None), lambda value, _: None)
    for steps in (Move, Step, Roll):  # in their written form
        converter.register_unstructure_hook(steps, str)
        converter.register_structure_hook(steps, lambda text, _: read_step(text))
    return converter


def _convert_once(kind: type, remembered: int) -> None:
    """Send each value of this type as a string of its own JSON, which both ends remember.

    A game's every view repeats all its turns so far, and converting those was most of the work.
    """
    write, read = _plain.get_unstructure_hook(kind), _plain.get_structure_hook(kind)
    to_text = lru_cache(remembered)(lambda value: _encoder.encode(write(value)))
    from_text = lru_cache(remembered)(lambda text: read(json.loads(text), kind))
    _converter.register_unstructure_hook_func(lambda other: other is kind, to_text)
    _converter.register_structure_hook_func(lambda other: other is kind, lambda t, _: from_text(t))


_encoder = json.JSONEncoder(separators=(",", ":"), check_circular=False)
_converter, _plain = _new_converter(), _new_converter()
_convert_once(Turn, 1 << 17)
for _part in (Outcome, Lane, Seating, RoomOptions, Role, Match):
    _convert_once(_part, 1 << 14)
for _union in (Command, RoomStage):
    configure_tagged_union(_union, _converter, tag_name="type")
