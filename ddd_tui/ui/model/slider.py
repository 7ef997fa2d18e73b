"""What stands in place of a prompt in a replay: its slider, and its buttons."""

from ddd_tui.pages.blocks.game import MISTAKE_MARK, Timeline
from ddd_tui.pages.view import Action
from ddd_tui.ui.drawing.text import Line, Span
from ddd_tui.ui.model.prompts import Option, Prompt, Prompter
from ddd_tui.ui.model.scene import Note

_CELLS = 44


def replay_prompt(
    prompter: Prompter, timeline: Timeline, width: int, small: bool
) -> tuple[Prompt, Note]:
    """With the commentary that goes under it."""
    say, line = prompter.say, _slider(width - 2 if prompter.small else _CELLS, timeline)
    title = say("replay.turn", number=timeline.turns, total=timeline.last)
    note = prompter.scene.note or Note(
        say("replay.opening_tap" if small else "replay.opening"), "text"
    )
    if not small:
        keys = Option((Span(say("replay.jump"), "dim"),))
        legend = Span(f"{MISTAKE_MARK} {say('review.mistake')}", "danger")
        return Prompt(
            title, (keys,), aside=legend if timeline.mistakes else None, slider=line
        ), note
    play = say("do.pause" if timeline.playing else "do.play").capitalize()
    labels = {
        "round_back": "◀◀",
        "turn_back": "◀",
        "autoplay": play,
        "turn_on": "▶",
        "round_on": "▶▶",
    }
    keypad = (
        Span(f" {label} ", "accent bold", target=Action(id_)) for id_, label in labels.items()
    )
    return Prompt(title, slider=line, keypad=tuple(keypad)), note


def _slider(cells: int, timeline: Timeline) -> Line:
    def cell_of(turn: int) -> int:
        return turn * (cells - 1) // max(timeline.last, 1)

    here, marks = cell_of(timeline.turns), {cell_of(turn): turn for turn in timeline.mistakes}

    def span(cell: int) -> Span:
        if cell in marks and cell != here:
            return Span(MISTAKE_MARK, "danger", target=Action("seek", str(marks[cell])))
        seek = Action("seek", str(round(cell * timeline.last / max(cells - 1, 1))))
        return Span("●" if cell == here else "─", "accent" if cell <= here else "dim", target=seek)

    return tuple(map(span, range(cells)))
