"""The dice in hand: being picked, tumbling, or rolled."""

from textual.geometry import Region

from ddd_tui.engine import Die, Take
from ddd_tui.engine.dice import NUMBERS, sort_dice
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import LARGE, SMALL, Face, draw_die
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.model.cursors import BACK, Picking, Typing
from ddd_tui.ui.model.scene import Moving, Scene
from ddd_tui.ui.widgets.painted import Painted
from ddd_tui.ui.widgets.panel import ROOMY, draw_panel


class RollPanel(Painted[Scene]):
    """Shows the two dice of the turn, which a click puts back."""

    def paint(self, canvas: Canvas, state: Scene) -> None:
        dice = self._dice(state)
        title = Span(self.say(self._title(state, dice)), "dim")
        if canvas.height < ROOMY:
            size, y = SMALL, canvas.height - 1
            canvas.fill(Region(0, y, canvas.width, 1), "panel")
            x = canvas.line(2, y, [title]) + 1
        else:
            area = draw_panel(canvas, title)
            size, x, y = LARGE, area.x, area.y + 1
        tumble = state.moving(Moving.TUMBLE)
        for index in range(2):
            slot = size.region.translate((x + index * (size.width + 1), y))
            if index < len(dice):
                hop = int(bool(tumble and size is LARGE and (tumble.frame + index) % 2))
                draw_die(canvas, slot.x, y - hop, size, Face.of(dice[index], state.own))
                canvas.target(slot, BACK)
            elif isinstance(state.cursor, Picking):
                canvas.fill(slot, "page")
                canvas.centred(y + size.height // 2, Span("?", "dim"), within=slot)

    def _dice(self, scene: Scene) -> list[Die]:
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
        return list(position.roll)

    def _title(self, scene: Scene, dice: list[Die]) -> str:
        if scene.moving(Moving.TUMBLE) or not dice or not all(die.number for die in dice):
            return "roll.hand"
        return "roll.yours" if scene.seats == {scene.actor} else "roll.rolled"
