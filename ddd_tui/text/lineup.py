"""Default game configurations, default names for seats, and the missing expert's warning."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from ai import levels
from ai.ladder import RUNGS
from ddd_tui.bus.problems import Problem
from ddd_tui.bus.saves import Saved
from ddd_tui.config.game import DEFAULT_LEVEL, GameConfig
from ddd_tui.engine import Player, Seating
from ddd_tui.engine.position import STANDARD_LENGTH
from ddd_tui.engine.record import HUMAN
from ddd_tui.text.translator import LANGUAGES, Translator

HORSES = range(1, 7)
"""The numbers of the names for bots that share a level."""
_NUMBER = re.compile(r" [1-6]$")  # older records number such bots


def simple_config(
    say: Translator,
    *,
    players: int = 2,
    colours: int = 6,
    humans: int = 1,
    level: str = DEFAULT_LEVEL,
    length: int = STANDARD_LENGTH,
) -> GameConfig:
    """A game with people in the first seats, and one level in the others and the phantoms'."""
    seating = Seating.standard(players, colours)
    seated = [Player(HUMAN if seat < humans else level) for seat in range(players)]
    return GameConfig(
        seating, (*named(say, seated), *[Player(level)] * len(seating.phantoms)), length
    )


def named(say: Translator, players: Sequence[Player]) -> tuple[Player, ...]:
    """Fill in missing names: people by seat number, and bots by level, or as horses if it repeats.

    Of several seats with one of the ladder's horses, the first has that horse's name.
    """
    kinds, taken = [player.kind for player in players], {player.name for player in players}
    horses = (name for number in HORSES if (name := say(f"horse.{number}")) not in taken)

    def default(seat: int, kind: str) -> str:
        if kind == HUMAN:
            return say("name.player", number=seat + 1)
        own_name = kinds.index(kind) == seat if kind in RUNGS else kinds.count(kind) == 1
        return say(f"level.{kind}") if own_name else next(horses)

    return tuple(
        player._replace(name=player.name or default(seat, player.kind))
        for seat, player in enumerate(players)
    )


def translated_name(say: Translator, player: Player, seat: int) -> str:
    """The player's name: in the reader's language if `named` gave it, and otherwise as typed."""
    return _translated_name(say.language, player, seat)


@lru_cache(maxsize=2048)  # every frame of a game asks for each name several times
def _translated_name(language: str, player: Player, seat: int) -> str:
    say = Translator(language)
    numbered = say("name.player", number=seat + 1)
    level = say(f"level.{player.kind}") if player.kind in levels.BOTS else numbered
    if player.name in (numbered, level):  # the usual case needs no other language's messages
        return player.name
    if player.name in _default_names(seat):
        return numbered
    key = _keys_by_name().get(_NUMBER.sub("", player.name), "")
    is_default = key == f"level.{player.kind}" or (key in _horse_keys() and not player.human)
    return translated_bot_name(say, player.name) if is_default else player.name


def translated_bot_name(say: Translator, name: str) -> str:
    """The name in the reader's language, if it is that of a level or a horse in any language."""
    stem = _NUMBER.sub("", name)
    return say(key) + name.removeprefix(stem) if (key := _keys_by_name().get(stem)) else name


def _horse_keys() -> list[str]:
    return [f"horse.{number}" for number in HORSES]


@cache
def _default_names(seat: int) -> frozenset[str]:
    return frozenset(Translator(code)("name.player", number=seat + 1) for code in LANGUAGES)


@cache
def _keys_by_name() -> dict[str, str]:
    keys = [*(f"level.{level}" for level in levels.BOTS), *_horse_keys()]
    return {Translator(code)(key): key for code in LANGUAGES for key in keys}


def missing_expert(game: GameConfig | Saved) -> list[Problem]:
    """The warning, if this game seats an expert whose data cannot be read."""
    players = game.players if isinstance(game, GameConfig) else game.record.players
    return missing_expert_among(players)


def missing_expert_among(players: Sequence[Player]) -> list[Problem]:
    """The warning, if one of these players is an expert whose data cannot be read."""
    needed = any(levels.needs_data(player.kind) for player in players)
    if needed and (path := levels.data_problem()):
        return [Problem.about("file.no_expert", path=path)]
    return []


def is_stand_in(name: str) -> bool:
    """Whether it is what a server calls somebody who has given no name."""
    return name.rstrip("0123456789") == Translator()("name.newcomer")
