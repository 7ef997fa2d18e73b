"""The lines that pass between the arena and an outside bot. `docs/bots.md` describes them."""

import json

from ddd_tui.engine import Lane, Move, Position, legal_moves

LONGEST_ANSWER = 4096


def request(position: Position) -> bytes:
    """One line of JSON that asks for a decision."""
    seating = position.seating
    owners = {colour: seating.owner(colour) for colour in seating.order}
    facts = {
        "length": position.length,
        "order": "".join(seating.order),
        "owners": {colour: seat for colour, seat in owners.items() if seat is not None},
        "neutral": seating.neutral or "",
        "round": position.round,
        "turn": position.colour,
        "places": "".join(position.places),
        "pool": "".join(position.pool),
        "roll": [str(die) for die in position.roll],
        "lanes": [_lane(lane) for lane in position.lanes],
        "moves": [str(move) for move in legal_moves(position)],
    }
    return json.dumps(facts).encode() + b"\n"


def read_answer(line: bytes, position: Position) -> Move | None:
    """The move that the line names, if it is one of those that were offered."""
    answer = line.strip()
    return next((move for move in legal_moves(position) if str(move).encode() == answer), None)


def spelled_out(line: bytes) -> str:
    """An answer with escapes for all that would make it look like a move, when it is none."""
    text = line.strip().decode(errors="replace").encode("unicode_escape").decode()
    return text.replace("  ", r" \x20")


def _lane(lane: Lane) -> dict[str, object] | None:
    return {"space": lane.space, "dice": [str(die) for die in lane.dice]} if lane.dice else None
