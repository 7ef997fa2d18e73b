"""The dice in hand: being picked, tumbling, or rolled."""

from textual.geometry import Region

from ddd_tui.pages.blocks.game import Moving
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import LARGE, SMALL, Face, draw_die
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.model.cursors import BACK, Picking
from ddd_tui.ui.model.hand import dice_in_hand, hand_title
from ddd_tui.ui.model.scene import Scene
from ddd_tui.ui.widgets.painted import Painted
from ddd_tui.ui.widgets.panel import ROOMY, draw_panel


class RollPanel(Painted[Scene]):
    """Shows the two dice of the turn, which a click puts back."""

    def paint(self, canvas: Canvas, state: Scene) -> None:
        dice = dice_in_hand(state)
        title = Span(self.say(hand_title(state)), "dim")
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
