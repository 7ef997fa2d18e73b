from itertools import groupby
from random import Random

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import wrap_evenly
from ddd_tui.ui.look.look import look_for
from ddd_tui.ui.look.terminal import Depth

WIDTH = 30


def scribbled(seed, strokes):
    rng, canvas = Random(seed), Canvas(WIDTH, 1, look_for("dark", Depth.TRUE, True))
    for _ in range(strokes):
        pen, ground = rng.choice(["text", "dim", "R.pip bold"]), rng.choice([None, "page", "R"])
        canvas.text(rng.randrange(-3, WIDTH), 0, rng.choice(["a", "★b", "cde", " "]), pen, ground)
    return canvas.rows[0]


def cells(row):
    return [(row.characters[x], *row.ink_at(x)) for x in range(WIDTH)]


def test_runs_are_the_stretches_of_cells_that_look_alike():
    for seed in range(200):
        row = scribbled(seed, 12)
        groups = groupby(cells(row)[4:25], key=lambda cell: cell[1:])
        expected = [("".join(cell[0] for cell in run), *ink) for ink, run in groups]
        assert list(row.runs(4, 25)) == expected


def test_a_change_spans_from_the_first_cell_that_differs_to_the_last():
    for seed in range(200):
        old, new = scribbled(seed, 5), scribbled(seed, 7)
        differing = [x for x in range(WIDTH) if cells(old)[x] != cells(new)[x]]
        if differing:
            assert new.changed_from(old) == (differing[0], differing[-1] + 1)


def test_even_lines_leave_no_word_alone():
    assert wrap_evenly("one two three four five six", 24) == ["one two three", "four five six"]
