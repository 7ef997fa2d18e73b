"""Settings as JSON text. Keys that this version does not know are carried along."""

import json
from collections.abc import Collection
from dataclasses import fields, replace
from typing import Any

from ai.levels import BOTS
from ddd_tui.bus.problems import ProblemError
from ddd_tui.config.game import LONGEST_NAME, MATCH_TARGETS, GameConfig
from ddd_tui.config.settings import Settings
from ddd_tui.engine import Record, read_record, write_record
from ddd_tui.storage.documents import read_document
from ddd_tui.text import LANGUAGES

FORMAT = 1
_SIMPLE = [field.name for field in fields(Settings) if field.name != "last_config"]
_CHOICES = {"level": BOTS, "language": (Settings().language, *LANGUAGES)}


def read_settings(text: str | bytes | None) -> Settings:
    """The defaults, if nothing is stored. Raises `ProblemError` with the cause."""
    stored = {} if text is None else read_document(text, FORMAT)
    values: dict[str, Any] = {}
    try:
        for key in _SIMPLE:
            default = getattr(Settings(), key)
            values[key] = _like(default, stored.get(key, default))
            if key in _CHOICES and values[key] not in _CHOICES[key]:
                raise ValueError
        key = "plan"
        return Settings(**values, last_config=_config(stored.get(key)))
    except (ValueError, TypeError, KeyError):
        raise ProblemError("cause.bad_setting", setting=key) from None


def changed_settings(text: str | bytes | None, new: Settings, changed: Collection[str]) -> str:
    """The stored text with some fields changed. It raises if that cannot be read, to spare it."""
    settings = replace(read_settings(text), **{name: getattr(new, name) for name in changed})
    stored = {} if text is None else read_document(text, FORMAT)
    stored |= {"format": FORMAT} | {key: getattr(settings, key) for key in _SIMPLE}
    if config := settings.last_config:
        header = write_record(Record(config.seating, config.players, config.length))
        stored["plan"] = {"header": header, "target": config.target, "real_dice": config.real_dice}
    return json.dumps(stored, indent=2) + "\n"


def _like(default: Any, value: object) -> Any:
    if isinstance(value, bool) != isinstance(default, bool) or not isinstance(value, str | bool):
        raise TypeError
    return type(default)(value)


def _config(stored: Any) -> GameConfig | None:
    if stored is None:
        return None
    record = read_record(_like("", stored["header"]))
    if not all(player.human or player.kind in BOTS for player in record.players):
        raise ValueError
    players = tuple(player._replace(name=player.name[:LONGEST_NAME]) for player in record.players)
    target = MATCH_TARGETS[MATCH_TARGETS.index(stored["target"])]
    return GameConfig(
        record.seating, players, record.length, target, _like(False, stored["real_dice"])
    )
