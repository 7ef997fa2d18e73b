"""All that stands beside the board in a large window, as pages of text."""

from ddd_tui.engine import Take
from ddd_tui.pages.blocks.captions import result_of
from ddd_tui.pages.blocks.club import TableTalk
from ddd_tui.pages.blocks.game import seats_in_order
from ddd_tui.text.club import said_at
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import chips, markers
from ddd_tui.ui.drawing.pages import column_of, draw_lines, wrapped
from ddd_tui.ui.drawing.text import Line, Span, span_of, spread, width_of
from ddd_tui.ui.model.prompts import Prompter
from ddd_tui.ui.model.scene import Scene
from ddd_tui.ui.widgets.painted import Painted
from ddd_tui.ui.widgets.scoreboard import absence, seat_label, seat_tail

_TURNS = 12
_CHAT_LINES = 20


class DetailsSheet(Painted[tuple[Scene, TableTalk | None]]):
    """The players, the places, the last turns and the whole of the commentary."""

    def paint(self, canvas: Canvas, state: tuple[Scene, TableTalk | None]) -> None:
        area, (scene, talk), say = column_of(canvas).shrink((1, 0, 0, 0)), state, self.say
        said = talk.lines[-_CHAT_LINES:] if talk else ()
        chat = [f"{said_at(say, each)} {each.name}: {each.text}" for each in said]
        sections = [("", [talk.aside, talk.way_back]), (say("chat.title"), chat)] if talk else []
        width, note = area.width, Prompter(say, scene).commentary()
        blocks = [
            (say("score.players"), self._players(scene, width)),
            (say("score.places"), self._places(scene, width)),
            *(
                (title, [line for text in texts for line in wrapped(text, width, indent=1)])
                for title, texts in sections
            ),
            ("", wrapped(note.text, width, note.pen)),
            (say("turns.title"), self._turns(scene, width)),
        ]
        lines: list[Line] = []
        for title, block in blocks:
            if block:
                lines += [*wrapped(title, width, "dim"), *block, ()]
        draw_lines(canvas, area, lines[:-1], self.page)

    def _players(self, scene: Scene, width: int) -> list[Line]:
        lines = []
        for seat in seats_in_order(scene.view.position.seating):
            tail = (*absence(self.say, scene, seat), *seat_tail(scene, seat))
            lines += spread((seat_label(self.say, scene, seat),), tail, width)
        return [*lines, *wrapped(scene.narrator(self.say).score(), width, "dim")]

    def _places(self, scene: Scene, width: int) -> list[Line]:
        position, narrator, lines = scene.view.position, scene.narrator(self.say), []
        for place, colour in enumerate(position.places, start=1):
            name = narrator.short_name(position.seating.seat_of(colour))
            label = Span(f"{self.say(f'place.{place}')} {name}")
            lines += spread((label,), markers((colour,)), width)
        return lines

    def _turns(self, scene: Scene, width: int) -> list[Line]:
        """The newest first."""
        narrator, lines = scene.narrator(self.say), []
        for turn in reversed(scene.view.turns[-_TURNS:]):
            assert not isinstance(turn.outcome.move, Take)
            result = span_of(result_of(self.say, turn))
            gap = Span(" " * (9 - width_of([result])))
            tail = (*chips(turn.outcome.move.dice, scene.own), gap, result)
            name = Span(narrator.short_name(turn.seat), f"{turn.colour}.text bold")
            lines += spread((name,), tail, width)
        return lines
