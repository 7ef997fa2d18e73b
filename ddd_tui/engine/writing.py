"""A record as `.ddd` text."""

from collections.abc import Iterator

from ddd_tui.engine.notation import printable
from ddd_tui.engine.record import FORMAT, Record
from ddd_tui.engine.steps import Roll, Take


def write_record(record: Record) -> str:
    """The record's text, in its canonical form."""
    header = [f"{key}: {printable(value)}".rstrip() for key, value in _header(record)]
    return "\n".join([*header, "", *_turns(record)]) + "\n"


def _header(record: Record) -> Iterator[tuple[str, str]]:
    seating = record.seating
    yield "format", str(FORMAT)
    yield "length", str(record.length)
    yield "order", "".join(seating.order)
    for seat, (colours, player) in enumerate(zip(seating.sides, record.players, strict=True)):
        key = "seat" if seat < seating.players else "phantom"
        yield key, f"{''.join(colours)} {player.kind} {player.name}"
    if seating.neutral:
        yield "neutral", seating.neutral
    if seed := record.seed:
        yield "seed", seed.secret
        if seed.first_turn != 1:
            yield "seed-from", str(seed.first_turn)
        yield from (("seed-word", word) for word in seed.words)
    yield from record.extras


def _turns(record: Record) -> Iterator[str]:
    comments = sorted(record.comments, key=lambda comment: comment.turns)[::-1]
    last = len(record.steps) - 1
    for index, (position, step) in enumerate(record.history()):
        while comments and comments[-1].turns <= position.turns:
            yield f"# {printable(comments.pop().text)}"
        # A turn's line shows what was taken and rolled, so only a waiting roll needs its own.
        if not isinstance(step, Take | Roll) or (isinstance(step, Roll) and index == last):
            yield f"{position.colour}: {step}"
    yield from (f"# {printable(comment.text)}" for comment in reversed(comments))
    if record.position.finished:
        yield f"result: {''.join(record.position.places)}"
