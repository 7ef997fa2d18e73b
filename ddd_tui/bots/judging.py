"""What the coach runs in a worker. Only there are the imports made, since they bring in numpy."""

from ai.findings import Hint, Judged, Review
from ddd_tui.engine import Position, Record


def hint(position: Position) -> Hint:
    from ai import hints

    return hints.hint(position)


def chances(position: Position) -> tuple[float, ...]:
    from ai import chances

    return chances.chances(position)


def part(record: Record, start: int, stop: int) -> tuple[Judged, ...]:
    from ai import review

    return review.review(record, start, stop)


def whole(record: Record, parts: list[tuple[Judged, ...]]) -> Review:
    from ai import review

    return review.join(record, parts)
