"""The coach's calls into `ai`. Each imports numpy only when it runs, which is often in a worker."""

from ai.findings import Decision, Hint, Judged, Puzzle, PuzzleKey, Review, RollTable
from ddd_tui.engine import Move, Position, Record

_STEPS_IN_A_SLICE = 12  # few enough that a review shows progress, and lets bots think in between


def review_slices(record: Record) -> list[slice]:
    """Split a record's steps: judge each slice with `review_slice`, then call `join_review`."""
    starts = range(0, len(record.steps), _STEPS_IN_A_SLICE)
    return [slice(start, start + _STEPS_IN_A_SLICE) for start in starts]


def hint(position: Position) -> Hint:
    from ai import hints

    return hints.hint(position)


def roll_table(position: Position, move: Move) -> RollTable | None:
    from ai import roll_tables

    return roll_tables.roll_table(position, move)


def chances(position: Position) -> tuple[float, ...]:
    from ai import chances

    return chances.chances(position)


def review_slice(record: Record, steps: slice) -> tuple[Judged, ...]:
    from ai import review

    return review.review(record, steps.start, steps.stop)


def join_review(record: Record, parts: list[tuple[Judged, ...]]) -> Review:
    from ai import review

    return review.join(record, parts)


def decisions(record: Record) -> tuple[Decision, ...]:
    from ai import review

    return review.counted_decisions(record)


def puzzle(key: PuzzleKey) -> Puzzle:
    from ai import puzzles

    return puzzles.find(key)
