"""The six lanes."""

from textual.geometry import Offset, Region

from ddd_tui.engine import Place, Start
from ddd_tui.engine.position import LANES
from ddd_tui.pages.blocks.common import METALS
from ddd_tui.pages.blocks.game import Moving, is_near, lane_of
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.confetti import draw_confetti
from ddd_tui.ui.drawing.course import Course, empty_board
from ddd_tui.ui.drawing.race import RacePainter, labels_for
from ddd_tui.ui.drawing.text import Span, width_of
from ddd_tui.ui.model.cursors import Asking, LaneTarget, Picking, Placing
from ddd_tui.ui.model.scene import Motion, Scene
from ddd_tui.ui.widgets.painted import Painted


class Tracks(Painted[Scene]):
    """Draws the dice on their lanes, with the cursor's preview and any animation."""

    def paint(self, canvas: Canvas, state: Scene) -> None:
        position = state.view.position
        course = self._course(canvas, position.length)
        labels = labels_for(self.say, position.length)
        canvas.copy_from(empty_board(canvas.region.size, canvas.look, course, labels))
        race = RacePainter(canvas, course, state.own)

        slide, turn = state.moving(Moving.SLIDE), state.shown_turn
        sliding = lane_of(turn.outcome) if slide and turn else None
        for number in LANES:
            if course.pitch > 1 or not course.small:  # a finger would hit the wrong one
                canvas.target(course.lane(number - 1), LaneTarget(number))
            self._paint_lane(race, state, number, settled=number != sliding)
        if state.cursor and state.cursor.shown:
            race.preview(state.cursor.shown)
        if slide:
            self._paint_slide(race, state, slide)
        elif turn and turn.outcome.home:
            self._paint_cheer(race, state)

    def _course(self, canvas: Canvas, length: int) -> Course:
        if self.context.small:
            area = canvas.region.shrink((0, int(canvas.width > 42), 0, 0))
            return Course(area, length, len(LANES), small=True)
        # A free row above the board, unless it would cost the dice their size.
        areas = (canvas.region.shrink((gap, 1, 0, 0)) for gap in (int(canvas.height > 14), 0))
        courses = (Course(area, length, len(LANES)) for area in areas)
        return max(courses, key=lambda course: course.die.height)

    def _paint_lane(self, race: RacePainter, scene: Scene, number: int, settled: bool) -> None:
        position, cursor = scene.view.position, scene.cursor
        lane = position.lane(number)
        near = is_near(position, lane)
        here = bool(cursor and cursor.shown and lane_of(cursor.shown) == number)
        if cursor and cursor.shown:
            open_ = isinstance(cursor, Placing) and number in cursor.lanes
            race.number(number, "accent bold" if here else "text bold" if open_ else "dim", here)
        else:
            race.number(number, "accent bold" if near else "dim")
        if not settled:
            return
        race.lane(number, lane, followed=here)
        if lane.front and (near or isinstance(cursor, Picking) or (cursor and cursor.in_hand)):
            race.wanted(number, lane, near)
        elif lane.closed:
            homes = (turn.outcome for turn in scene.view.turns if turn.outcome.home)
            for outcome in homes:
                if isinstance(outcome.move, Place) and outcome.move.lane == number:
                    label = self.say(f"place.{outcome.place}")
                    race.medal(number, outcome.move.lead, outcome.place, label)
        elif not lane.dice and position.round > 1:
            unused = Span(f" {self.say('board.unused')} ", "chalk")
            race.canvas.centred(race.course.row(number - 1), unused, within=race.course.felt)

    def _paint_slide(self, race: RacePainter, scene: Scene, slide: Motion) -> None:
        """The pair comes up from the roll, and the old dice go down to the pool."""
        assert scene.shown_turn
        outcome, felt = scene.shown_turn.outcome, race.course.felt
        move = outcome.move
        assert isinstance(move, Start | Place)
        if slide.leaving:
            stood = race.spot(move.lane, outcome.space - 2, slide.leaving)
            pool = Offset(felt.x + felt.width // 8, felt.bottom + 1)
            race.dice(stood.blend(pool, slide.progress**4), slide.leaving)
        roll = Offset(felt.x + felt.width // 2, felt.bottom)
        target = race.spot(move.lane, outcome.space, move.dice)
        race.dice(roll.blend(target, slide.progress), move.dice)

    def _paint_cheer(self, race: RacePainter, scene: Scene) -> None:
        assert scene.shown_turn
        canvas, felt, outcome = race.canvas, race.course.felt, scene.shown_turn.outcome
        if cheer := scene.moving(Moving.CHEER):
            if outcome.home and scene.is_cause_to_cheer(
                scene.view.position.seating.owner(outcome.home)
            ):
                draw_confetti(canvas, felt, cheer.frame)
        elif not isinstance(scene.cursor, Asking):
            return
        words = [self.say(f"told.place_{outcome.place}", colour=outcome.home)]
        if outcome.winner is not None:
            words.append(scene.narrator(self.say).verdict())
        # On the lane that has just closed, where it hides neither dice nor the medal.
        room = race.before_medal(self.say(f"place.{outcome.place}"))
        text = Span("  ".join(words), "on_metal bold")
        if width_of([text]) + 2 > room.width:
            text = text._replace(text=words[-1])
        if width_of([text]) > room.width and race.course.small:
            return  # the words under the board say the same
        width, height = min(width_of([text]) + 6, room.width), 3 if race.course.pitch > 2 else 1
        height = race.course.die.height if race.course.small else height
        y = race.course.row(lane_of(outcome) - 1)
        banner = Region(room.x + (room.width - width) // 2, y - (height - 1) // 2, width, height)
        canvas.fill(banner, METALS[outcome.place - 1])
        canvas.centred(y, text, within=banner)
