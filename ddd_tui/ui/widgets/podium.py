"""The three places on their steps. One colour may stand on two of them, or on all three."""

from textual.geometry import Region

from ddd_tui.engine import Place
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.confetti import draw_confetti
from ddd_tui.ui.drawing.dice import HUGE, LARGE, SMALL, Face, draw_die
from ddd_tui.ui.drawing.pages import draw_prose
from ddd_tui.ui.drawing.race import METALS
from ddd_tui.ui.drawing.text import Span, fit, wrap
from ddd_tui.ui.model.scene import Scene
from ddd_tui.ui.widgets.painted import Painted

_LOW = 13  # on a small screen, the most rows in which the dice are chips and the floor is left out
_HIGHEST_STEP = 5
_COLUMNS = (0, -1, 1)  # the winner in the middle, second place on the left


class Podium(Painted[Scene]):
    """Draws a finished game's places under its verdict, with confetti if somebody won."""

    def paint(self, canvas: Canvas, state: Scene) -> None:
        narrator, position = state.narrator(self.say), state.view.position
        small = self.context.small
        roomy = canvas.height >= 22 and not small
        floor = canvas.height - 2 - (roomy or (small and canvas.height > _LOW))
        if state.view.winner is not None:
            sky = Region(0, 0, canvas.width, max(floor, 1))
            draw_confetti(canvas, sky, state.motion.frame if state.motion else 0)
        floored = not small or canvas.height > _LOW
        canvas.fill(Region(0, floor, canvas.width, floored), "stripe")

        size, width = (HUGE, 24) if roomy else (LARGE, 18)
        if small:
            size = LARGE if canvas.height > _LOW else SMALL
            width = min((canvas.width - 2) // 3, width)
        rise = max((floor - size.height - 6) // 4, 1) if roomy else 1
        moves = (turn.outcome.move for turn in state.view.turns if turn.outcome.home)
        leads = [move.lead for move in moves if isinstance(move, Place)]
        out = {die for die in leads if position.seating.owner(die.colour) in state.view.forfeits}
        for place, lead in enumerate(sorted(leads, key=lambda die: die in out)):
            height = (
                2
                + (size is not SMALL if small else roomy)
                + (1 if lead in out else 3 - place) * rise
            )
            x = (canvas.width - width) // 2 + _COLUMNS[place] * (width + 1)
            step = Region(x, floor - height, width, height)
            canvas.fill(step, "panel" if lead in out else METALS[place])
            name = narrator.short_name(position.seating.seat_of(lead.colour))
            label = self.say("past.forfeited" if lead in out else f"place.{place + 1}")
            pen = "dim" if lead in out else "on_metal"
            top = step.y + (size is not SMALL)
            canvas.centred(top, Span(label, f"{pen} bold"), within=step)
            if small:
                canvas.paragraph(Region(x, top + 1, width, step.bottom - top - 1), name, pen, True)
            else:
                canvas.centred(top + 1, Span(fit(name, width - 2), pen), within=step)
            face = Face.of(lead, state.own)
            draw_die(canvas, x + (width - size.width) // 2, step.y - size.height, size, face)

        headline = narrator.verdict() if state.view.match.champion is None else narrator.score()
        headline, footnote = headline or narrator.verdict(), self._footnote(state)
        if not small:
            canvas.centred(1 + roomy, Span(f"   {headline}   ", "accent bold"))
            canvas.centred(floor + 1 + roomy, Span(footnote, "dim"))
            return
        free = floor - _HIGHEST_STEP - size.height - 2 * (size is LARGE)
        lines = wrap(headline, canvas.width - 4)
        if len(lines) > free:
            lines, footnote = [], f"{headline} {footnote}"
        for y, line in enumerate(lines, start=(free - len(lines) + 1) // 2):
            canvas.centred(y, Span(f"  {line}  ", "accent bold"))
        below = canvas.region.shrink((floor + floored, 1, 0, 1))
        draw_prose(canvas, below, footnote, "dim", self.page, centre=True)

    def _footnote(self, scene: Scene) -> str:
        view, narrator = scene.view, scene.narrator(self.say)
        position = view.position
        if view.match.target > 1 or sum(view.match.wins) > 1:
            wins = enumerate(view.match.wins)
            score = " · ".join(f"{narrator.short_name(seat)} {count}" for seat, count in wins)
            open_ = view.match.champion is None
            forfeited = "" if open_ else narrator.forfeited(view.forfeits)
            return f"{narrator.score()}: {score}" if open_ else f"{forfeited} {score}".strip()
        if view.forfeits:
            return self.say("podium.played_out")
        if position.winner is not None and position.seating.owner(position.places[0]) is None:
            return self.say("podium.best_place")
        return self.say("podium.turns", count=position.turns)
