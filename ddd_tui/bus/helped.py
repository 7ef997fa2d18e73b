"""The header line that marks a game as played with help. Tables write it, and screens read it."""

from ddd_tui.engine import Record


def is_helped(record: Record) -> bool:
    return record.extra("helped") == "yes"


def marked_helped(record: Record) -> Record:
    return record.with_extra("helped", "yes")
