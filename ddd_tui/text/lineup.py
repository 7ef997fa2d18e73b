"""Default game configurations, default names for seats, and the missing expert's warning."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from ai import levels
from ddd_tui.bus.problems import Problem
from ddd_tui.bus.saves import Saved
from ddd_tui.config.game import DEFAULT_LEVEL, GameConfig
from ddd_tui.engine import Player, Seating
from ddd_tui.engine.position import STANDARD_LENGTH
from ddd_tui.engine.record import HUMAN
from ddd_tui.text.translator import LANGUAGES, Translator

_NUMBER = re.compile(r" [1-6]")  # after the name of a level that has several seats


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
    """Fill in missing names: people by seat number, and bots by level, numbered if it repeats."""
    kinds, seen, result = Counter(player.kind for player in players), Counter[str](), []
    for seat, player in enumerate(players):
        seen[player.kind] += 1
        if player.human:
            name = say("name.player", number=seat + 1)
        elif kinds[player.kind] > 1:
            name = f"{say(f'level.{player.kind}')} {seen[player.kind]}"
        else:
            name = say(f"level.{player.kind}")
        result.append(player._replace(name=player.name or name))
    return tuple(result)


def translated_name(say: Translator, player: Player, seat: int) -> str:
    """The player's name: in the reader's language if `named` gave it, and otherwise as typed."""
    if player.name in _default_names(seat):
        return say("name.player", number=seat + 1)
    return translated_bot_name(say, player.name, among=[player.kind])


def translated_bot_name(say: Translator, name: str, among: Sequence[str] = levels.LEVELS) -> str:
    """The name in the reader's language, if it is that of one of these levels in any language."""
    stem, number = (name[:-2], name[-2:]) if _NUMBER.fullmatch(name[-2:]) else (name, "")
    level = _levels_by_name().get(stem)
    return say(f"level.{level}") + number if level in among else name


@cache
def _default_names(seat: int) -> frozenset[str]:
    return frozenset(Translator(code)("name.player", number=seat + 1) for code in LANGUAGES)


@cache
def _levels_by_name() -> dict[str, str]:
    translators = [Translator(code) for code in LANGUAGES]
    return {say(f"level.{level}"): level for say in translators for level in levels.LEVELS}


def missing_expert(game: GameConfig | Saved) -> list[Problem]:
    """The warning, if this game seats an expert whose data cannot be read."""
    players = game.players if isinstance(game, GameConfig) else game.record.players
    return missing_expert_among(players)


def missing_expert_among(players: Sequence[Player]) -> list[Problem]:
    """The warning, if one of these players is an expert whose data cannot be read."""
    if any(player.kind == "expert" for player in players) and (path := levels.data_problem()):
        return [Problem.about("file.no_expert", path=path)]
    return []
