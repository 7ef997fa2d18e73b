"""Default game configurations, default names for seats, and the missing expert's warning."""

from collections import Counter
from collections.abc import Sequence

from ai import levels
from ddd_tui.bus.problems import Problem
from ddd_tui.bus.saves import Saved
from ddd_tui.config.game import DEFAULT_LEVEL, GameConfig
from ddd_tui.engine import Player, Seating
from ddd_tui.engine.position import STANDARD_LENGTH
from ddd_tui.engine.record import HUMAN
from ddd_tui.text.translator import Translator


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


def missing_expert(game: GameConfig | Saved) -> list[Problem]:
    """The warning, if this game seats an expert whose data cannot be read."""
    players = game.players if isinstance(game, GameConfig) else game.record.players
    return missing_expert_among(players)


def missing_expert_among(players: Sequence[Player]) -> list[Problem]:
    """The warning, if one of these players is an expert whose data cannot be read."""
    if any(player.kind == "expert" for player in players) and (path := levels.data_problem()):
        return [Problem.about("file.no_expert", path=path)]
    return []
