"""Parses the list of bots that is given after `--bots`."""

import shlex

from ai.levels import BOTS
from ddd_tui.bus.problems import ProblemError
from ddd_tui.engine import Player
from ddd_tui.engine.record import OUTSIDE_BOT
from ddd_tui.engine.seating import SHAPES

_EXEC = f"{OUTSIDE_BOT}:"


def read_entrants(text: str) -> tuple[Player, ...]:
    """A player for each bot, named by its level, or by its command if it is an outside bot."""
    entrants = tuple(read_entrant(entry.strip()) for entry in _entries(text))
    if not any(players == len(entrants) for players, _ in SHAPES):
        raise ProblemError("usage.bot_count", count=len(entrants))
    return entrants


def label(entrant: Player) -> str:
    """The bot as it was written after `--bots`."""
    return _EXEC + entrant.name if entrant.kind == OUTSIDE_BOT else entrant.kind


def _entries(text: str) -> list[str]:
    entries: list[str] = []
    for piece in text.split(","):
        if entries and _continues(entries[-1].lstrip(), piece.strip()):
            entries[-1] += f",{piece}"
        else:
            entries.append(piece)
    return entries


def _continues(entry: str, piece: str) -> bool:
    """A comma belongs to a command if it is quoted, or if what follows it is not a bot."""
    is_bot = piece in BOTS or piece.startswith(_EXEC)
    return entry.startswith(_EXEC) and not (is_bot and _is_whole(entry))


def _is_whole(command: str) -> bool:
    try:
        return bool(shlex.split(command))
    except ValueError:  # a quote is still open
        return False


def read_entrant(entry: str) -> Player:
    if entry in BOTS:
        return Player(entry, entry)
    if not entry.startswith(_EXEC):
        raise ProblemError("usage.unknown_bot", bot=entry, levels=", ".join(BOTS))
    command = entry.removeprefix(_EXEC)
    if not _is_whole(command):
        raise ProblemError("usage.bad_command", bot=entry)
    return Player(OUTSIDE_BOT, command)
