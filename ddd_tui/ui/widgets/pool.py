"""The common pool: a stack for each colour, grouped by owner."""

from collections import Counter

from textual.geometry import Region, Size

from ddd_tui.engine import Colour
from ddd_tui.pages.blocks.game import by_owner
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.course import MARGIN
from ddd_tui.ui.drawing.dice import Face, chip, draw_die
from ddd_tui.ui.drawing.text import Span, fit
from ddd_tui.ui.model.cursors import Picking
from ddd_tui.ui.model.hand import stacks_in_pool
from ddd_tui.ui.model.scene import Scene
from ddd_tui.ui.widgets.painted import Painted
from ddd_tui.ui.widgets.panel import ROOMY, draw_panel

OwnerGroup = tuple[str, tuple[Colour, ...]]


class Pool(Painted[Scene]):
    """The dice that can be taken. Every colour keeps its place, so that nothing jumps about."""

    def paint(self, canvas: Canvas, state: Scene) -> None:
        picking = state.cursor if isinstance(state.cursor, Picking) else None
        stacks = stacks_in_pool(state)
        at = picking.at if picking and not picking.ready else None
        title = Span(self.say("pool.title"), "accent bold" if at else "dim")
        if canvas.height < ROOMY:
            self._paint_line(canvas, state, title, stacks, at)
            return
        own = sum(stacks[colour] for colour in state.own)
        aside = None
        if state.viewer is not None:
            count = state.narrator(self.say).about(
                state.viewer, "pool.own" if own else "pool.none", count=own
            )
            aside = Span(count, "dim")
        self._paint_stacks(canvas, state, draw_panel(canvas, title, aside, MARGIN), stacks, at)

    def _groups(self, scene: Scene) -> list[OwnerGroup]:
        narrator = scene.narrator(self.say)
        owners = by_owner(scene.view.position, scene.viewer)
        groups = [(narrator.about(seat, "pool.group"), colours) for seat, colours in owners]
        if len(groups) <= 3:
            return groups
        # With a colour each there is no room for names, and the scoreboard has them.
        own = groups[:1] if scene.viewer is not None else []
        others = tuple(colours[0] for _, colours in groups[len(own) :])
        return [*own, (self.say("pool.rivals") if own else "", others)]

    def _paint_line(
        self, canvas: Canvas, scene: Scene, title: Span, stacks: Counter[Colour], at: Colour | None
    ) -> None:
        y = canvas.height - 1
        canvas.fill(Region(0, y, canvas.width, 1), "panel")
        x = canvas.line(1, y, [title]) + 1
        for index, (_, colours) in enumerate(self._groups(scene)):
            x = canvas.text(x, y, " │" if index else "", "faint")
            for colour in colours:
                canvas.text(x, y, "▶" if colour == at else " ", "accent bold")
                if count := stacks[colour]:
                    face = Face(colour, own=colour in scene.own)
                    many = Span(f"×{count}" if count > 1 else "  ", face.pen, face.ground, colour)
                    canvas.line(x + 1, y, [*chip(face, 2, colour), many, many._replace(text=" ")])
                else:
                    canvas.text(x + 3, y, "·", "faint")
                x += 6

    def _paint_stacks(
        self, canvas: Canvas, scene: Scene, area: Region, stacks: Counter[Colour], at: Colour | None
    ) -> None:
        groups = self._groups(scene)
        size = Size(7 if area.width >= 51 else 5, 3)
        x, y = area.x, area.y + 1
        for label, colours in groups:
            width = len(colours) * (size.width + 1) - 1
            name = Span(fit(label, width + 1), "dim")
            canvas.centred(y + size.height + 1, name, within=Region(x, 0, width + 1, 1))
            for colour in colours:
                self._paint_stack(canvas, Region(x, y, *size), scene, colour, stacks[colour])
                if colour == at:
                    canvas.text(x + size.width // 2, y - 1, "▼", "accent bold")
                x += size.width + 1
            x += 1

    def _paint_stack(
        self, canvas: Canvas, slot: Region, scene: Scene, colour: Colour, count: int
    ) -> None:
        if not count:
            canvas.centred(slot.y + 1, Span(colour.value, "faint"), within=slot)
            return
        face = Face(colour, own=colour in scene.own)
        draw_die(canvas, slot.x, slot.y, slot.size, face)
        canvas.target(slot, colour)
        if count > 1:
            canvas.centred(slot.bottom - 1, Span(f" ×{count}", face.pen), within=slot)
