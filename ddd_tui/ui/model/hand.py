"""Which dice a scene shows in the hand, and which in the pool."""

from collections import Counter

from ddd_tui.engine import Colour, Die, Take
from ddd_tui.engine.dice import NUMBERS, sort_dice
from ddd_tui.pages.blocks.game import Moving
from ddd_tui.ui.model.cursors import Typing
from ddd_tui.ui.model.scene import Scene


def dice_in_hand(scene: Scene) -> list[Die]:
    """A die that is not rolled yet has the number 0."""
    position, cursor, turn = scene.view.position, scene.cursor, scene.shown_turn
    if cursor and cursor.in_hand:
        return [Die(colour, 0) for colour in cursor.in_hand]
    if isinstance(cursor, Typing):
        return list(map(Die, cursor.hand, (*cursor.numbers, 0, 0)))
    if turn and not isinstance(turn.outcome.move, Take):
        return list(sort_dice(turn.outcome.move.dice))
    if tumble := scene.moving(Moving.TUMBLE):
        # These faces are for show, and tell nothing of the roll.
        spin = position.turns + tumble.frame * 5
        return [
            Die(die.colour, NUMBERS[(spin + index * (tumble.frame + 2)) % len(NUMBERS)])
            for index, die in enumerate(position.roll)
        ]
    return list(position.roll) or [Die(colour, 0) for colour in position.taken if cursor]


def hand_title(scene: Scene) -> str:
    """The key of the message that stands over those dice."""
    dice = dice_in_hand(scene)
    if scene.moving(Moving.TUMBLE) or not dice or not all(die.number for die in dice):
        return "roll.hand"
    return "roll.yours" if scene.seats == {scene.actor} else "roll.rolled"


def stacks_in_pool(scene: Scene) -> Counter[Colour]:
    position, cursor = scene.view.position, scene.cursor
    return Counter(position.pool) - Counter(position.taken or (cursor.in_hand if cursor else ()))
