"""What the game screen says: whose turn it is, what to do, and what each choice would do."""

from typing import NamedTuple

from rich.cells import cell_len

from ddd_tui.engine import Place, Take
from ddd_tui.engine.dice import NUMBERS
from ddd_tui.engine.outcomes import Outcome
from ddd_tui.engine.picks import OWN_COUNTS
from ddd_tui.pages.blocks import captions
from ddd_tui.pages.blocks.game import PLAYED, Moving, Rated, lane_of
from ddd_tui.text import Translator
from ddd_tui.text.advice import move_words
from ddd_tui.ui.drawing.dice import Face, chip, chips
from ddd_tui.ui.drawing.text import Line, Span, pad, span_of, width_of
from ddd_tui.ui.model.cursors import (
    CONFIRM,
    SWAP,
    Asking,
    LaneTarget,
    Picking,
    Placing,
    Ranked,
    Typing,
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
        *lead, last = map(span_of, captions.round_and_turn(self.say, self.scene))
        return (*(span._replace(text=f"{span.text} · ") for span in lead), last)

    def prompt(self) -> Prompt:
        match self.scene.cursor:
            case Picking() as cursor:
                return self._picking(cursor)
            case Placing() as cursor:
                return self._placing(cursor)
            case Typing() as cursor:
                return self._typing(cursor)
            case Ranked(title, rows, at):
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
        if trouble := captions.trouble(self.say, scene):
            return Note(trouble.text)
        if isinstance(cursor, Ranked) or (isinstance(cursor, Asking) and cursor.reason):
            return Note(cursor.reason, "accent", whole=True)
        if isinstance(cursor, Placing) and isinstance(cursor.at.move, Place):
            return Note(self.narrator.aftermath(cursor.at), "dim")
        begins = isinstance(cursor, Picking | Typing)
        said = captions.commentary(self.say, scene, asked=bool(cursor), turn_begins=begins)
        return Note(said.text, said.tone)

    def _picking(self, cursor: Picking) -> Prompt:
        title = self.narrator.about(self.position.mover, "ask.take")
        lines = [
            Option((span_of(each),)) for each in captions.before_a_pick(self.say, self.position)
        ]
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
        scene = self.scene
        text = captions.going_on(self.say, scene, tumbling=bool(scene.moving(Moving.TUMBLE)))
        return Prompt(self.heading()[-1].text, text=text, urgent=False)


def _labels(rows: tuple[Rated, ...]) -> dict[Rated, str]:
    """Each row's chance in a column, after its word or mark if the rows have those."""
    if width := max(cell_len(row.label) for row in rows):
        return {row: f"{pad(row.label, width)} {row.chance:>5} " for row in rows}
    marks = any(row.played for row in rows)
    return {row: f"{PLAYED if row.played else ' ' * marks}{row.chance:>6} " for row in rows}
