"""What the game screen says: whose turn it is, what to do, and what each choice would do."""

from typing import NamedTuple

from rich.cells import cell_len

from ddd_tui.engine import Phase, Place, Take
from ddd_tui.engine.dice import NUMBERS
from ddd_tui.engine.outcomes import Outcome
from ddd_tui.engine.picks import OWN_COUNTS
from ddd_tui.engine.position import LANES
from ddd_tui.pages.blocks.game import PLAYED, Moving, Rated, is_near
from ddd_tui.text import Translator
from ddd_tui.text.advice import move_words
from ddd_tui.ui.drawing.dice import Face, chip, chips
from ddd_tui.ui.drawing.text import Line, Span, pad, width_of
from ddd_tui.ui.model.cursors import (
    CONFIRM,
    SWAP,
    Asking,
    LaneTarget,
    Picking,
    Placing,
    Ranked,
    Typing,
    lane_of,
    quick_key,
)
from ddd_tui.ui.model.scene import Note, Scene


class Option(NamedTuple):
    """One line of a prompt. With a `target`, the mouse can choose it."""

    line: Line
    target: object = None
    brief: Line = ()
    """In place of `line`, where that does not fit."""


class Reveal(NamedTuple):
    """The target that moves the cursor to an option on another page, without choosing it."""

    target: object


class Prompt(NamedTuple):
    """A title, and under it either running text or options with a cursor among them."""

    title: str
    options: tuple[Option, ...] = ()
    at: int | None = None
    text: str = ""
    aside: Span | None = None
    urgent: bool = True
    slider: Line = ()
    """Cells in a row, each with its own target."""
    keypad: Line = ()
    """Buttons in a row, each with its own target."""


class Prompter:
    """Puts one scene into words, in one language. A `small` screen gets a card for each move."""

    def __init__(self, say: Translator, scene: Scene, *, small: bool = False) -> None:
        self.small = small
        self.say = say
        self.scene = scene
        self.position = scene.view.position
        self.narrator = scene.narrator(say)

    def heading(self) -> Line:
        """For the title bar."""
        position, turn = self.position, self.scene.shown_turn
        if position.finished:
            return (Span(self.say("head.over"), "accent bold"),)
        round_ = position._replace(turns=position.turns - bool(turn)).round
        lead = Span(self.say("head.round", number=round_) + " · ", "dim")
        if round_ == 1:
            return (lead, Span(self.say("head.start")))
        pen = "accent bold" if self.scene.actor in self.scene.seats else "text"
        return (lead, Span(self.narrator.about(self.scene.actor, "head.turn"), pen))

    def prompt(self) -> Prompt:
        match self.scene.cursor:
            case Picking() as cursor:
                return self._picking(cursor)
            case Placing() as cursor:
                return self._placing(cursor)
            case Typing() as cursor:
                return self._typing(cursor)
            case Ranked(title, rows, _, at):
                labels = _labels(rows)
                return Prompt(title, tuple(self._move(r.outcome, r, labels[r]) for r in rows), at)
            case Asking(title, options, at):
                return Prompt(title, tuple(Option((Span(o.label),), o) for o in options), at)
        return self._watching()

    def commentary(self) -> Note:
        """For the line under the board."""
        scene, cursor = self.scene, self.scene.cursor
        if scene.note:
            return scene.note
        if scene.view.stalled:
            return Note(self.say("game.stalled", cause=scene.view.stalled))
        if scene.view.unsaved:
            return Note(self.say("game.unsaved", cause=scene.view.unsaved))
        if isinstance(cursor, Ranked) or (isinstance(cursor, Asking) and cursor.reason):
            return Note(cursor.reason, "accent", whole=True)
        if isinstance(cursor, Placing) and isinstance(cursor.at.move, Place):
            return Note(self.narrator.aftermath(cursor.at), "dim")
        if (turn := scene.shown_turn) and turn.outcome.home:
            told = self.narrator.gift(turn) if cursor else ""
            return Note(told or self.narrator.verdict(), "accent")
        last = scene.last_turn if isinstance(cursor, Picking | Typing) else None
        if last and scene.view.real_dice:
            return Note(self.narrator.turn_to_copy(last), "text")
        if scene.view.forfeits:
            return Note(self.narrator.verdict(), "accent")
        if self.position.places and self.position.winner is None:
            return Note(self.say("game.still_open"), "dim")
        return Note(self.narrator.turn(last), "dim") if last else Note("")

    def _picking(self, cursor: Picking) -> Prompt:
        title = self.narrator.about(self.position.mover, "ask.take")
        fronts = {lane.front.number for lane in self.position.lanes if lane.front}
        matching = ", ".join(map(str, sorted(fronts)))
        lines = [Option((Span(self.say("take.matching", numbers=matching, count=len(fronts))),))]
        near = [n for n in LANES if is_near(self.position, self.position.lane(n))]
        if near:
            lanes = ", ".join(map(str, near))
            front = self.position.lane(near[0]).dice[-1].number
            text = self.say("take.near", lanes=lanes, number=front, count=len(near))
            lines.append(Option((Span(text, "accent"),)))
        if cursor.ready:
            roll = Option((Span(self.say("take.roll"), "accent bold"),), CONFIRM)
            return Prompt(title, (roll, *lines), 0)
        if cursor.quick and not cursor.taken:
            buttons = self._quick_picks(cursor)
            if self.small:
                return Prompt(title, tuple(lines), keypad=buttons)
            row = tuple(span for button in buttons for span in (button, Span(" ")))[:-1]
            return Prompt(title, (Option(row), *lines), aside=Span(self.say("take.or"), "dim"))
        if self.small:  # the empty places in the hand say how many more
            return Prompt(title, tuple(lines))
        wanted = Span(self.say("take.more", count=2 - len(cursor.taken)), "dim")
        return Prompt(title, (Option((wanted,)), *lines))

    def _quick_picks(self, cursor: Picking) -> Line:
        """One that the pool does not allow keeps its place."""
        picks, buttons = {pick.own: pick for pick in cursor.quick}, []
        for own in OWN_COUNTS:
            label, pick = self.say(f"take.quick_{own}"), picks.get(own)
            text = label if self.small else f" {quick_key(own)} {label} "
            ground = "select" if pick and not self.small else None
            buttons.append(Span(text, "accent bold" if pick else "faint", ground, pick))
        return tuple(buttons)

    def _placing(self, cursor: Placing) -> Prompt:
        title = self.narrator.about(self.position.mover, f"ask.place_{len(self.position.roll)}")
        if self.small:
            choices = [choice for lane in cursor.lanes for choice in cursor.on_lane(lane)]
            cards = tuple(self._move(choice, choice) for choice in choices)
            how = Span(self.say("place.tap_again"), "dim") if len(cards) > 1 else None
            return Prompt(title, cards, choices.index(cursor.at), aside=how)
        options = [self._move(cursor.shown_on(lane), LaneTarget(lane)) for lane in cursor.lanes]
        swap = Span(self.say("place.swap"), "accent", target=SWAP)
        return Prompt(
            title,
            tuple(options),
            cursor.lanes.index(lane_of(cursor.at)),
            aside=swap if len(cursor.on_lane(lane_of(cursor.at))) > 1 else None,
        )

    def _move(self, outcome: Outcome, target: object, label: str = "") -> Option:
        move, own = outcome.move, self.scene.own
        if isinstance(move, Take):
            faces = [Face(colour, own=colour in own) for colour in move.colours]
            words = self.say(f"take.own_{sum(face.own for face in faces)}")
            if self.position.seating.players == 2:
                words = move_words(self.say, self.position, move).capitalize()
            return Option(
                (Span(label), *chip(faces[0]), *chip(faces[1]), Span(f" {words}")), target
            )
        lane = Span(f"{label}{self.say('place.lane', lane=lane_of(outcome))} ")
        if not isinstance(move, Place):
            return Option((lane,), target)
        head = (lane, *chips(move.dice, own))
        if outcome.home:
            pen, narrator = "danger" if outcome.gift else "good bold", self.narrator
            full, brief = narrator.effect(outcome), narrator.brief_effect(outcome)
            return Option((*head, Span(f" {full}", pen)), target, (*head, Span(f" {brief}", pen)))
        faces = [Face(colour, own=colour in own) for colour in outcome.freed]
        freed = tuple(span for face in faces for span in chip(face, 3))
        frees, padding = Span(f" {self.say('place.frees')} ", "dim"), " " * (6 - width_of(freed))
        to_go = Span(f"{padding} {self.narrator.brief_effect(outcome)}")
        return Option((*head, frees, *freed, to_go), target, (*head, Span(" +", "dim"), *freed))

    def _typing(self, cursor: Typing) -> Prompt:
        title = self.narrator.about(self.position.mover, "ask.roll", count=len(cursor.hand))
        if cursor.ready:
            return Prompt(
                title, (Option((Span(self.say("real.enter"), "accent bold"),), CONFIRM),), 0
            )
        colour, key = cursor.hand[len(cursor.numbers)], "real.shows"
        if cursor.hand.count(colour) == 2:
            key = "real.second_shows" if cursor.numbers else "real.first_shows"
        question = Span(self.say(key, colour=colour))
        numbers = [
            Span(f"[{n}]", "accent bold", "select", n)
            if n == cursor.at
            else Span(f" {n} ", target=n)
            for n in NUMBERS
        ]
        return Prompt(title, (Option((question,)),), keypad=tuple(numbers))

    def _watching(self) -> Prompt:
        scene, position = self.scene, self.position
        title = "".join(span.text for span in self.heading()[-1:])
        if turn := scene.shown_turn:
            tell = self.narrator.turn_to_copy if scene.view.real_dice else self.narrator.turn
            text = tell(turn)
        elif scene.answered:
            text = self.say("wait.sent")
        elif position.round == 1 or position.finished:
            text = self.narrator.verdict()
        elif position.phase is Phase.PLACE and not scene.moving(Moving.TUMBLE):
            text = self.narrator.about(scene.actor, "wait.place") if scene.view.choices else ""
        elif position.phase is Phase.TAKE:
            text = self.narrator.about(scene.actor, "wait.take")
        else:
            key = "wait.own_dice" if position.round == 2 else "wait.roll"
            text = self.narrator.about(scene.actor, key, colour=position.colour)
        return Prompt(title, text=text, urgent=False)


def _labels(rows: tuple[Rated, ...]) -> dict[Rated, str]:
    """Each row's chance in a column, after its word or mark if the rows have those."""
    if width := max(cell_len(row.label) for row in rows):
        return {row: f"{pad(row.label, width)} {row.chance:>5} " for row in rows}
    marks = any(row.played for row in rows)
    return {row: f"{PLAYED if row.played else ' ' * marks}{row.chance:>6} " for row in rows}
