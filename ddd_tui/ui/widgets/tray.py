"""The roll and the pool together, for a small screen."""

from collections import Counter

from textual.geometry import Region, Size

from ddd_tui.engine import Colour, Take
from ddd_tui.pages.blocks.captions import result_of
from ddd_tui.pages.blocks.game import by_owner
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import LARGE, OWN, Face, chip, draw_die, draw_tile
from ddd_tui.ui.drawing.text import Line, Span, span_of, width_of
from ddd_tui.ui.model.cursors import BACK, Picking
from ddd_tui.ui.model.hand import dice_in_hand, hand_title, stacks_in_pool
from ddd_tui.ui.model.scene import Scene
from ddd_tui.ui.widgets.painted import Painted

_SLIM = 4  # columns of a die in hand, where the pool needs the room
_WIDEST_STACK = 8


class Tray(Painted[Scene]):
    """While dice are being picked, the pool's stacks are large enough to tap.

    At other times the roll is large, and the pool is a line above the last turn.
    """

    def paint(self, canvas: Canvas, state: Scene) -> None:
        titled = canvas.height > LARGE.height
        area = canvas.region.shrink((int(titled), 0, 0, 1))
        picking = state.cursor if isinstance(state.cursor, Picking) else None
        size = LARGE if titled and not picking else Size(_SLIM, min(area.height, LARGE.height))
        left = self._paint_hand(canvas, area, size, state)
        pool = area._replace(x=left, width=canvas.width - left)
        title = Span(
            self.say("pool.title"), "accent bold" if picking and not picking.ready else "dim"
        )
        if titled:
            canvas.text(area.x, 0, self.say(hand_title(state)), "dim")
            canvas.line(pool.x + 1, 0, [title])
        if picking:
            self._paint_stacks(canvas, pool._replace(height=size.height), state, picking)
        else:
            self._paint_line(canvas, pool.shrink((0, 0, 0, 1)), state, () if titled else (title,))

    def _paint_hand(self, canvas: Canvas, area: Region, size: Size, scene: Scene) -> int:
        """Returns the column after it."""
        dice, pitch = dice_in_hand(scene), size.width + (size is LARGE)
        for index in range(2):
            slot = Region(area.x + index * pitch, area.y, *size)
            if index < len(dice):
                _draw(canvas, slot, Face.of(dice[index], scene.own)._replace(tight=True))
                canvas.target(slot, BACK)
            elif isinstance(scene.cursor, Picking):
                canvas.fill(slot, "panel")
                canvas.centred(slot.y + (size.height - 1) // 2, Span("?", "dim"), within=slot)
        return area.x + 2 * pitch + (size is not LARGE)

    def _paint_stacks(self, canvas: Canvas, area: Region, scene: Scene, cursor: Picking) -> None:
        colours, stacks = _colours(scene), stacks_in_pool(scene)
        pitch = min(area.width // len(colours), _WIDEST_STACK)
        for index, colour in enumerate(colours):
            place = Region(area.x + index * pitch, area.y, pitch, area.height)
            slot, middle = place.shrink((0, 0, 0, 1)), area.y + (area.height - 1) // 2
            if not stacks[colour]:
                canvas.centred(middle, Span(colour.value, "faint"), within=slot)
                continue
            face = Face(colour, own=colour in scene.own)
            _draw(canvas, slot, face)
            canvas.target(place, colour)
            if stacks[colour] > 1:
                canvas.centred(slot.bottom - 1, Span(f"×{stacks[colour]}", face.pen), within=slot)
            if colour == cursor.at and not cursor.ready:
                canvas.text(place.x, middle, "▶", "accent bold")

    def _paint_line(self, canvas: Canvas, area: Region, scene: Scene, title: Line) -> None:
        stacks = stacks_in_pool(scene)
        spans = [_stack(colour, stacks, scene) for colour in _colours(scene) if stacks[colour]]
        if width_of((*title, *spans)) + len(spans) <= area.width:
            spans[:0] = title
        x, y = area.offset
        for span in spans:
            if x + width_of([span]) > area.right:
                x, y = area.x, y + 1
            x = canvas.line(x, y, [span]) + 1
        if (turn := scene.last_turn) and not isinstance(move := turn.outcome.move, Take):
            dice = (span for die in move.dice for span in chip(Face.of(die, scene.own), 3))
            line = [Span(f"{self.say('turns.last')} ", "dim"), *dice, Span(" ")]
            canvas.line(area.x, area.bottom - 1, [*line, span_of(result_of(self.say, turn))])


def _colours(scene: Scene) -> list[Colour]:
    owners = by_owner(scene.view.position, scene.viewer)
    return [colour for _, colours in owners for colour in colours]


def _stack(colour: Colour, stacks: Counter[Colour], scene: Scene) -> Span:
    face, count = Face(colour), stacks[colour]
    text = f"{OWN if colour in scene.own else ' '}{colour}{f'×{count}' if count > 1 else ' '}"
    return Span(text, f"{face.pen} bold", face.ground)


def _draw(canvas: Canvas, slot: Region, face: Face) -> None:
    draw = draw_die if slot.height >= LARGE.height else draw_tile
    draw(canvas, slot.x, slot.y, slot.size, face)
