"""The picture on the wall."""

from math import ceil

from textual.geometry import Region, Size

from ddd_tui.bus.night_view import FeaturedGame, NightRow, NightStage, NightStandings
from ddd_tui.engine.position import LANES
from ddd_tui.pages.blocks.club import Wall, clock_title, metal_of
from ddd_tui.pages.blocks.common import Lineup
from ddd_tui.pages.blocks.game import is_near
from ddd_tui.text import night
from ddd_tui.text.lineup import translated_name
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.confetti import draw_confetti
from ddd_tui.ui.drawing.course import MARGIN, Course, draw_course
from ddd_tui.ui.drawing.dice import LARGE, Face, draw_die, markers
from ddd_tui.ui.drawing.large_text import CENTRE, draw_large
from ddd_tui.ui.drawing.qr_code import draw_qr, qr_fits, qr_size
from ddd_tui.ui.drawing.race import RacePainter, labels_for
from ddd_tui.ui.drawing.standings import draw_leader, draw_podium, table_lines
from ddd_tui.ui.drawing.text import Line, Span, fit, width_of, wrap
from ddd_tui.ui.widgets.painted import Painted

PAGE_SECONDS = 10
_COLUMN = 30  # the least width of a column of the list
_LEAST_STANDINGS = 44
_LEAST_FOR_BOTH = 76  # the clock and the board, side by side
_LAST_MINUTE = 60


class ProjectorSheet(Painted[Wall]):
    """The clock and the closest game, over the standings and the way to join."""

    def paint(self, canvas: Canvas, state: Wall) -> None:
        standings = state.standings
        over = not standings or standings.night.stage is NightStage.OVER
        link, command = state.link, state.command
        area = self._paint_footer(canvas, link, command)
        if standings and over and any(map(metal_of, standings.rows)):
            self._paint_prizes(canvas, area, state, standings)
            return
        least = 7 if self.context.small or area.height < 26 else 9
        band = max(least, min(area.height - 25, area.height // 3))
        beside = qr_fits(canvas, link, area.size - Size(_LEAST_STANDINGS + 2, band))
        if not beside:  # the code needs the whole height, if it has room at all
            area = self._paint_invitation(canvas, area, link)
        top, below = area.split_horizontal(band)
        below = below.shrink((int(below.height > 17 or not beside), 1, 0, 1))
        if beside:
            below = self._paint_invitation(canvas, below, link)
        if not standings or over:
            self._paint_rest(canvas, top)
        elif top.width < _LEAST_FOR_BOTH:
            self._paint_clock(canvas, top, state, standings)
            below = self._paint_game_below(canvas, below, state)
        else:
            clock, board = top.split_vertical(area.width // 2)
            self._paint_clock(canvas, clock, state, standings)
            self._paint_game(canvas, board.shrink((0, 0, 0, 1)), state.featured)
        if standings and standings.rows and not over:
            self._paint_standings(canvas, below, state, standings.rows)
        else:
            self._paint_message(canvas, below, standings, over=over)

    def _paint_game_below(self, canvas: Canvas, area: Region, state: Wall) -> Region:
        """Where it would crowd the standings, it comes for a part of each page's time."""
        its_turn = state.seconds_shown % PAGE_SECONDS >= PAGE_SECONDS // 2
        if not (state.featured and (area.height >= 20 or its_turn)):
            return area
        rest, board = area.split_horizontal(-min(len(LANES) + 2, area.height))
        self._paint_game(canvas, board, state.featured)
        return rest.shrink((0, 0, 1, 0))

    def _paint_footer(self, canvas: Canvas, link: str | None, command: str) -> Region:
        """Returns what is left above it."""
        ways = [Span(way, "accent bold") for way in (link, command) if way]
        line = [Span(f"{self.say('projector.to_join')}  "), *ways]
        line[2:2] = [Span(f"  {self.say('projector.or')}  ")] * (len(ways) - 1)
        lines = [line]
        if width_of(line) > canvas.width:
            lines = [[Span(text, way.pen)] for way in ways for text in wrap(way.text, canvas.width)]
        area, footer = canvas.region.split_horizontal(-len(lines))
        canvas.fill(footer, "panel")
        for y, spans in zip(footer.line_range, lines, strict=False):
            canvas.centred(y, *spans)
        return area

    def _paint_clock(
        self, canvas: Canvas, area: Region, state: Wall, standings: NightStandings
    ) -> None:
        stage = standings.night.stage
        canvas.fill(area, "felt")
        title = clock_title(self.say, standings.night)
        margin = int(area.height > 8)
        canvas.centred(area.y + margin, Span(title, "chalk bold"), within=area)
        urgent = stage is not NightStage.PLANNED and state.seconds_left <= _LAST_MINUTE
        digits = area.shrink((margin + 1, 1, margin, 1))
        clock = night.countdown(state.seconds_left)
        draw_large(canvas, digits, clock, "danger" if urgent else "gold", CENTRE)

    def _paint_game(self, canvas: Canvas, area: Region, game: FeaturedGame | None) -> None:
        if not game:
            canvas.fill(area, "panel")
            self._paint_dice(canvas, area.shrink((0, 0, 2, 0)))
            canvas.centred(area.bottom - 2, Span(self.say("projector.no_game"), "dim"), within=area)
            return
        position, named = game.position, int(area.height > len(LANES) + 1)
        # The course's margin for the numbers of the lanes is not needed here.
        course = Course(area.grow((-named, 0, 0, MARGIN)), position.length, len(LANES), small=True)
        labels = labels_for(self.say, position.length)
        draw_course(canvas, course, labels._replace(start=""))
        race = RacePainter(canvas, course, frozenset())
        for number in LANES:
            race.lane(number, lane := position.lane(number))
            if is_near(position, lane):
                race.wanted(number, lane, near=True)
        canvas.fill(area._replace(height=1), "panel")
        canvas.centred(area.y, *self._rivals(game, area.width), within=area)

    def _paint_dice(self, canvas: Canvas, area: Region) -> None:
        dice = [die for team in Lineup().teams for die in team.dice][
            : area.width // (LARGE.width + 1)
        ]
        x = area.x + (area.width - len(dice) * (LARGE.width + 1) + 1) // 2
        y = area.y + (area.height - LARGE.height) // 2
        for index, die in enumerate(dice):
            draw_die(canvas, x + index * (LARGE.width + 1), y, LARGE, Face.of(die))

    def _rivals(self, game: FeaturedGame, width: int) -> Line:
        seating = game.position.seating
        seats = range(seating.players)
        colours = [markers(seating.seats[seat]) for seat in seats]
        between = Span(f"  {self.say('projector.versus')}  " if len(seats) == 2 else "·", "dim")
        taken = sum(map(width_of, colours)) + (len(seats) - 1) * width_of([between])
        room = (width - taken) // len(seats) - 1
        names = (fit(translated_name(self.say, game.players[s], s), room) for s in seats)
        sides = zip(names, colours, strict=True)
        return tuple(
            span for name, side in sides for span in (between, Span(f"{name} ", "text bold"), *side)
        )[1:]

    def _paint_rest(self, canvas: Canvas, area: Region) -> None:
        canvas.fill(area, "felt")
        draw_large(canvas, area.shrink((0, 1, 1, 1)), self.say("night.title"), "gold", CENTRE)

    def _paint_invitation(self, canvas: Canvas, area: Region, link: str | None) -> Region:
        """The QR code at the right, if there is room. Returns the rest."""
        if not (link and qr_fits(canvas, link, area.size - Size(_LEAST_STANDINGS, 0))):
            return area
        zoom = 2 if area.height > 2 * qr_size(link).height + 2 and area.width > 160 else 1
        size = qr_size(link, zoom)
        rest, side = area.split_vertical(-size.width)
        y = side.y + min(side.height - size.height, 2 if side.height < 30 else side.height // 8)
        if y > side.y:
            title = Span(self.say("projector.scan"), "accent bold")
            canvas.centred(max(y - 2, side.y), title, within=side)
        draw_qr(canvas, side.x, y, link, zoom)
        return rest.shrink((0, 2, 0, 0))

    def _paint_message(
        self, canvas: Canvas, area: Region, standings: NightStandings | None, *, over: bool
    ) -> None:
        first = self.say("projector.none_now" if over else "projector.nobody_yet")
        if standings and over:
            first = night.headline(self.say, standings.night)
        middle = area.shrink((max(area.height // 2 - 4, 0), 1, 0, 1))
        y = canvas.paragraph(middle, first, "text bold", centre=True)
        rest = middle.shrink((y + 1 - middle.y, 0, 0, 0))
        canvas.paragraph(rest, self.say("night.about"), "dim", centre=True)

    def _paint_prizes(
        self, canvas: Canvas, area: Region, state: Wall, standings: NightStandings
    ) -> None:
        prizes = night.prizes(self.say, standings)[-3:]
        lines = [line for prize in prizes for line in wrap(prize, area.width - 2)]
        stage, below = area.split_horizontal(
            min(area.height * 3 // 5, area.height - len(lines) - 7)
        )
        draw_confetti(canvas, stage, 0)
        podium = stage.shrink((2, 1, 0, 1))
        draw_podium(canvas, podium, self.say, standings.rows)
        floor, below = below.split_horizontal(len(lines) + 2)
        canvas.fill(floor, "felt")
        for y, line in enumerate(lines, floor.y + 1):
            canvas.centred(y, Span(line, "chalk bold"))
        self._paint_list(
            canvas, below.shrink((int(below.height > 8), 1, 0, 1)), state, standings.rows
        )

    def _paint_standings(
        self, canvas: Canvas, area: Region, state: Wall, rows: tuple[NightRow, ...]
    ) -> None:
        height = 7 if area.height >= 34 and area.width >= 100 else 4
        pitch = height + (area.height >= 3 * height + 11)
        count = min(len(rows), 3, max(area.height - 6, 0) // pitch) * canvas.look.unicode
        count = count if rows[0].points else 0  # nobody leads yet
        for index, row in enumerate(rows[:count]):
            place = Region(area.x, area.y + index * pitch, area.width, height)
            draw_leader(canvas, place, self.say, row, "start" if index % 2 else "panel")
        rest = area.shrink((count * pitch + (count > 0 and pitch == height), 0, 0, 0))
        self._paint_list(canvas, rest, state, rows[count:])

    def _paint_list(
        self, canvas: Canvas, area: Region, state: Wall, rows: tuple[NightRow, ...]
    ) -> None:
        """In as few columns as hold it. One that is longer still turns its pages by itself."""
        if not rows or (height := area.height - 1) < 1:
            return
        columns = min(ceil(len(rows) / height), max(area.width // _COLUMN, 1))
        width = (area.width + 1) // columns - 1
        pages = ceil(len(rows) / (columns * height))
        page = state.seconds_shown // PAGE_SECONDS % pages
        rows = rows[page * columns * height :][: columns * height]
        length = height if pages > 1 else ceil(len(rows) / columns)
        pitch = 2 if 2 * length <= height else 1
        for column in range(columns):
            panel = Region(area.x + column * (width + 1), area.y, width, area.height)
            canvas.fill(panel, "panel")
            lines = table_lines(self.say, rows[column * length :][:length], width)
            for y, line in zip(panel.line_range[::pitch], lines, strict=False):
                canvas.line(panel.x, y, line, panel.right)
        if pages > 1:
            canvas.text(area.x + 1, area.y, f"{page + 1}/{pages}", "accent")
