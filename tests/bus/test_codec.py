"""Every message, and every answer, survives the codec. The examples are made from their types."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import get_args, get_origin, get_type_hints

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ddd_tui.bus import codec
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.requests import Disconnect, RoomRequest
from ddd_tui.bus.transport import ReadingRequest, Request, SessionRequest, Topic
from ddd_tui.bus.view import View
from ddd_tui.config.game import GameConfig
from ddd_tui.config.setup import config_of
from ddd_tui.engine import Colour, Move, Position, Record, Roll
from ddd_tui.lobby.handlers import HANDLERS
from ddd_tui.table.game import Game
from tests.support.games import SEATINGS, opening, random_game

QUICK = settings(max_examples=12, derandomize=True, database=None, deadline=None)
RECORDS = [random_game(opening(seating)) for seating in SEATINGS]
STEPS = [step for record in RECORDS for step in record.steps]
TEXT = st.text(st.characters(), max_size=8)
PROBLEMS = st.recursive(
    st.builds(Problem, TEXT),
    lambda causes: st.builds(
        Problem,
        TEXT,
        st.dictionaries(TEXT, TEXT | st.integers() | st.sampled_from(Colour) | causes, max_size=3),
    ),
    max_leaves=3,
)
GIVEN = {
    str: TEXT,
    float: st.floats(0, 1e6),
    Problem: PROBLEMS,
    Move: st.sampled_from([step for step in STEPS if not isinstance(step, Roll)]),
    Roll: st.sampled_from([step for step in STEPS if isinstance(step, Roll)]),
    Position: st.sampled_from([record.position for record in RECORDS]),
    Record: st.sampled_from(RECORDS),
    GameConfig: st.sampled_from([config_of(record) for record in RECORDS]),
    View: st.sampled_from([Game(r.until(turns)).view() for r in RECORDS for turns in (12, 999)]),
}


def examples(kind):
    """Every field is drawn, also one that has a default."""
    if kind in GIVEN:
        return GIVEN[kind]
    parts = [part if part is ... else examples(part) for part in get_args(kind)]
    if get_origin(kind) is frozenset:
        return st.frozensets(parts[0], max_size=2)
    if get_origin(kind) is tuple:
        return st.lists(parts[0], max_size=2).map(tuple) if parts[-1] is ... else st.tuples(*parts)
    if get_origin(kind) is Mapping:
        return st.dictionaries(*parts, max_size=2)
    if parts:
        return st.one_of(parts)
    if is_dataclass(kind) or hasattr(kind, "_fields"):
        names = [field.name for field in fields(kind)] if is_dataclass(kind) else kind._fields
        hints = get_type_hints(kind)
        return st.builds(kind, **{name: examples(hints[name]) for name in names})
    return st.none() if kind is None else st.from_type(kind)


def test_the_lobby_handles_every_message_that_the_codec_knows_and_no_other():
    bases = {Request, ReadingRequest, SessionRequest, RoomRequest, Topic}
    assert set(codec.MESSAGES.values()) - bases == HANDLERS.keys()


@pytest.mark.parametrize("kind", list(HANDLERS), ids=lambda kind: kind.__name__)
@QUICK
@given(data=st.data())
def test_a_message_and_its_answer_survive_a_round_trip(kind, data):
    message, answer = data.draw(examples(kind)), data.draw(examples(codec.answer_type(kind)))
    assert codec.decode(codec.encode(message)) == message
    assert codec.decode_answer(message, codec.encode_answer(message, answer)) == answer
    assert b"\n" not in codec.encode(message)


@QUICK
@given(PROBLEMS)
def test_a_refusal_survives_with_its_colours_and_causes(problem):
    with pytest.raises(ProblemError) as caught:
        codec.decode_answer(Disconnect(""), codec.encode_refusal(problem))
    assert repr(caught.value.problem) == repr(problem)


def test_a_problem_holds_no_path_or_exception():
    problem = ProblemError("file.unreadable", path=Path("a"), reason=OSError("b")).problem
    assert problem.facts == {"path": "a", "reason": "b"}


@pytest.mark.parametrize(
    "data", [b"", b"\xff", b"3", b'["Odd",{}]', b'["Rename",{}]', b'["Say",7]']
)
def test_what_is_no_message_is_refused(data):
    with pytest.raises(codec.CodecError):
        codec.decode(data)
