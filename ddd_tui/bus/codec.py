"""The lobby's messages as JSON, for a transport that leaves the process.

A request or topic names its type. What answers it does not, since that follows from its type.
A game goes as its steps in their written form, which the reader replays.
"""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import is_dataclass, replace
from functools import cache
from typing import Any, TypeVar, cast, get_args, get_type_hints

import msgspec
from cattrs import BaseValidationError
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override
from cattrs.preconf.json import make_converter
from cattrs.strategies import configure_tagged_union

from ddd_tui.bus import admin_requests, club_requests, member_requests, requests
from ddd_tui.bus.commands import Command
from ddd_tui.bus.problems import Fact, Problem, ProblemError, ProblemKind
from ddd_tui.bus.room_view import RoomStage, RoomView
from ddd_tui.bus.transport import Request, Topic
from ddd_tui.bus.view import Turn, View
from ddd_tui.engine import (
    Colour,
    Move,
    Position,
    Roll,
    RuleError,
    Seating,
    Step,
    Take,
    apply,
    legal_moves,
    read_step,
)
from ddd_tui.engine.outcomes import outcome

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


def decode_answer(message: Request[T] | Topic[T], data: bytes, before: T | None = None) -> T:
    """Raises `ProblemError` for a refusal. The topic's item `before` saves replaying its game."""
    with _decoding():
        reply = json.loads(data)
        if "refusal" not in reply:
            if isinstance(message, requests.RoomTopic) and (
                update := reply["answer"]["stage"].get("update")
            ):
                earlier = before.update if isinstance(before, RoomView) else None
                update["view"] = _view_from_json(update["view"], earlier.view if earlier else None)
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
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:  # half of a surrogate pair, which a browser can send
        return json.dumps(value).encode()


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except (
        ValueError,
        TypeError,
        LookupError,
        RecursionError,
        BaseValidationError,
        RuleError,
    ) as error:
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


def _view_to_json(view: View) -> list[object]:
    seating, length = _converter.unstructure(view.position.seating), view.position.length
    return [seating, length, bool(view.choices), _rest_of_view(view)]


def _view_from_json(value: Any, before: View | None) -> View:
    seating, length, asks, rest = value
    position = Position.opening(_converter.structure(seating, Seating), length)
    steps, turns = rest.get("steps", ""), list[Turn]()
    same_race = before and (before.position.seating, before.position.length) == (
        position.seating,
        length,
    )
    if before and same_race and steps.startswith(before.steps):
        position, turns, steps = before.position, list(before.turns), steps[len(before.steps) :]
    for step in map(read_step, steps.splitlines()):
        if not isinstance(step, Take | Roll):
            turns.append(Turn.of(position, step))
        position = apply(position, step)
    choices = tuple(outcome(position, move) for move in legal_moves(position)) if asks else ()
    return _view_of_parts(
        rest | {"position": position, "turns": tuple(turns), "choices": choices}, View
    )


_converter = make_converter(omit_if_default=True)
_converter.register_unstructure_hook(Problem, _problem_to_json)
_converter.register_structure_hook(Problem, _problem_from_json)
_converter.register_structure_hook(type(None), lambda value, _: None)
for _steps in (Move, Step, Roll):  # in their written form
    _converter.register_unstructure_hook(_steps, str)
    _converter.register_structure_hook(_steps, lambda text, _: read_step(text))
_REPLAYED: dict[str, Any] = dict.fromkeys(("position", "turns", "choices"), override(omit=True))
_rest_of_view = make_dict_unstructure_fn(
    View, _converter, _cattrs_omit_if_default=True, **_REPLAYED
)
_view_of_parts = make_dict_structure_fn(
    View,
    _converter,
    **dict.fromkeys(_REPLAYED, override(struct_hook=lambda value, _: value)),  # type: ignore[arg-type]
)
_converter.register_unstructure_hook(View, _view_to_json)
_converter.register_structure_hook(View, lambda view, _: view)
for _union in (Command, RoomStage):
    configure_tagged_union(_union, _converter, tag_name="type")
