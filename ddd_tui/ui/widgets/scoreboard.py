"""Who is playing, whose turn it is, the places taken and the match's score."""

from textual.geometry import Region, Size

from ddd_tui.engine.position import PLACES
from ddd_tui.pages.blocks.game import seats_in_order
from ddd_tui.text import Translator
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import OWN, markers
from ddd_tui.ui.drawing.text import Line, Span, width_of
from ddd_tui.ui.model.scene import Scene
from ddd_tui.ui.widgets.painted import Painted

_SPACIOUS = 27  # rows beside the board from which the places get a section of their own


def seat_label(say: Translator, scene: Scene, seat: int | None) -> Span:
    """A mark for the turn or for the player's own seat, a space, and the name."""
    position = scene.view.position
    moving = seat == scene.actor and not position.finished
    pen = "accent bold" if moving else "text" if seat in range(position.seating.players) else "dim"
    mark = "▶" if moving else OWN if seat is not None and seat == scene.viewer else " "
    return Span(f"{mark} {scene.narrator(say).short_name(seat)}", pen)


def seat_tail(scene: Scene, seat: int | None) -> Line:
    """Its colours, and its wins if there is a score to keep."""
    seating, match = scene.view.position.seating, scene.view.match
    tail = markers(tuple(colour for colour in seating.order if seating.seat_of(colour) == seat))
    if match.target > 1 or sum(match.wins) > (scene.view.winner is not None):
        wins = match.wins[seat] if seat is not None and seat < seating.players else " "
        tail += (Span(f" {wins}", "accent bold"),)
    return tail


def absence(say: Translator, scene: Scene, seat: int | None) -> Line:
    """A word for a seat whose player has forfeited or is away."""
    if seat in scene.view.forfeits:
        return (Span(f"{say('score.out')} ", "danger"),)
    return (Span(f"{say('score.away')} ", "danger"),) if seat in scene.away else ()


class Scoreboard(Painted[Scene]):
    """A line for each seat, and the three places. Its height follows the number of seats."""

    _seats = 0

    def show(self, state: Scene) -> None:
        if (seats := len(seats_in_order(state.view.position.seating))) != self._seats:
            self._seats = self.styles.min_height = seats  # which also brings a new layout
        super().show(state)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        seats = self._seats
        return seats + (9 if container.height >= _SPACIOUS else 2 if seats > 3 else 4)

    def paint(self, canvas: Canvas, state: Scene) -> None:
        seats = seats_in_order(state.view.position.seating)
        spare = canvas.height - len(seats) - 2
        panel = canvas.region.shrink((int(spare > 0), 1, 0, 0))
        canvas.fill(panel, "panel")
        inside = panel.shrink((0, 1, 0, 1))
        canvas.text(inside.x, inside.y, self.say("score.players"), "dim")
        if (match := state.view.match).target > 1:
            target = Span(self.say("score.target", count=match.target), "dim")
            canvas.line(inside.right - width_of([target]), inside.y, [target])
        top = inside.y + 1 + (spare > 2)
        for y, seat in enumerate(seats, start=top):
            self._paint_seat(canvas, Region(inside.x, y, inside.width, 1), state, seat)
        if spare > 2:
            self._paint_places(canvas, inside, state)
        else:
            for place in range(PLACES):
                x = inside.x + place * (inside.width + 1) // PLACES
                canvas.line(x, inside.bottom - 1, self._place(state, place))

    def _paint_seat(self, canvas: Canvas, line: Region, scene: Scene, seat: int | None) -> None:
        label, tail = seat_label(self.say, scene, seat), seat_tail(scene, seat)
        if word := absence(self.say, scene, seat):
            # In a narrow panel the word takes the place of the colours, and not of the name.
            if width_of((Span(f"{label.text[:6]} "), *word, *tail)) > line.width:
                tail = tuple(span for span in tail if not span.ground)
            tail = (*word, *tail)
        edge = line.right - width_of(tail)
        canvas.line(edge, line.y, tail)
        canvas.line(line.x, line.y, [label], edge - (line.x + width_of([label]) != edge))

    def _paint_places(self, canvas: Canvas, inside: Region, scene: Scene) -> None:
        position, top = scene.view.position, inside.bottom - PLACES
        canvas.text(inside.x, top - 2, self.say("score.places"), "dim")
        for place in range(PLACES):
            name = Span(self.say("score.open"), "dim")
            if place < len(position.places):
                seat = position.seating.seat_of(position.places[place])
                name = Span(scene.narrator(self.say).short_name(seat))
            canvas.line(
                inside.x,
                top + place,
                [*self._place(scene, place, 4), Span(" "), name],
                inside.right,
            )

    def _place(self, scene: Scene, place: int, width: int = 0) -> Line:
        colours = scene.view.position.places[place : place + 1]
        label = Span(self.say(f"place.{place + 1}"), "text" if colours else "dim")
        label = label._replace(text=label.text.ljust(width))
        return (label, *(markers(colours) or [Span(" · ", "faint")]))
