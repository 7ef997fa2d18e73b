"""The sides of a game that is being set up, as its menus picture them."""

from collections.abc import Sequence

from ddd_tui.config.game import GameConfig
from ddd_tui.engine import Die
from ddd_tui.engine.dice import COLOURS
from ddd_tui.text import Translator
from ddd_tui.ui.drawing.dice import Team
from ddd_tui.ui.model.draft import Draft


def teams(say: Translator, draft: Draft) -> tuple[Team, ...]:
    """Everyone in the race, each with their dice."""
    config = draft.config(say)
    seating = config.seating
    names = [player.name or say("name.phantom_short") for player in config.players]
    sides = list(zip(seating.sides, names, strict=True))
    if seating.neutral:
        sides.append(((seating.neutral,), say("name.neutral")))
    return tuple(
        Team(tuple(Die(colour, COLOURS.index(colour) + 1) for colour in colours), name)
        for colours, name in sides
    )


def open_teams(say: Translator, config: GameConfig, names: Sequence[str]) -> tuple[Team, ...]:
    """The same for a table on a server, where a seat without a name is open."""
    everyone = teams(say, Draft.of(config))
    seated = (
        team._replace(name=name or say("room.open_seat"))
        for team, name in zip(everyone, names, strict=False)
    )
    return (*seated, *everyone[len(names) :])
