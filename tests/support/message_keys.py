"""Finds the message keys that the source can ask for.

A key is written out whole, or built by an f-string. `families` lists the values that each such
f-string can take. Nothing here depends on the module in which a key or a constant stands.
"""

import ast
import importlib
import re
from dataclasses import fields
from functools import cache
from itertools import product
from pathlib import Path

from jinja2 import Environment, nodes

from ai.accuracy import MistakeKind
from ai.findings import Reason
from ai.ladder import RUNGS
from ai.levels import BOTS
from ddd_tui.engine import Colour, Fault
from ddd_tui.engine.position import PLACES
from ddd_tui.engine.record import HUMAN
from ddd_tui.engine.seating import SHAPES
from ddd_tui.text import LANGUAGES

ROOT = Path(__file__).parents[2]


@cache
def families():
    """Each f-string, with `{}` for its fields, and the values that fill them."""
    places, kinds = range(1, PLACES + 1), (HUMAN, *BOTS)
    pages = defined("RULES")
    settings = written("bell chances characters language mouse speed theme tutor")
    line_words = written("board help hint menu podium quit resign rules undo")
    table_options = written("friendly rated private public")
    room_steps = written("give_up ready start wait")
    return {
        "admin.{}_done": written("drain open"),
        "admin.column_{}": written("name doing time address key date players winner record"),
        "arena.{}": written("wins share interval median longest"),
        "summary.{}": written("lucky unlucky"),
        "ask.place_{}": (1, 2),
        "colour.{}": [colour.name.lower() for colour in Colour],
        "debrief.{}_{}": [
            *product(("won", "lost"), ("better", "worse", "level", "blind")),
        ],
        "debrief.gave_{}": written("lucky unlucky"),
        "debrief.only_{}": written("lucky unlucky"),
        "debrief.ladder_{}": written("beaten stays_beaten climbing"),
        "do.{}": written(
            "back cancel change choose close_hint compare confirm copy correct delete done hint "
            "leave look menu mute next open page pause place play play_it put_back quit resign "
            "review roll rules scroll send skip skip_tutorial take talk play_on type undo "
            "unmute continue more people previous rolls "
            "next_mistake mistake answer try_move chart go_on "
            "join resume pause_after play_here back_to_game member"
        ),
        "ended.{}": defined("Ending"),
        "doing.{}": defined("PlayerStatus", "Doing"),
        "effect.place_{}": places,
        "night_status.{}": defined("NightStatus"),
        "club_word.{}": written(
            "pause play standings accept decline night join turns more rolls mute analyse table"
        ),
        "expect.{}": kinds,
        "fault.{}": Fault,
        "help.{}": defined("COMMANDS"),
        "help.admin_{}": defined("ORDERS"),
        "grade.{}": defined("GRADES"),
        "field.{}": defined("FIELDS"),
        "setup.{}": written("roll places seating order front rear"),
        "setup.{}_about": written("roll places seating order"),
        "setup.{}_number": written("front rear"),
        "hint.{}": written("win place"),
        "hint.{}_estimate": written("win place"),
        "horse.{}": defined("HORSES"),
        "host.{}": table_options,
        "host.{}_about": table_options,
        "key.{}": (
            *defined("KEYS_TOLD"),
            *written("left right left_right up_down a c e k l m n p r s t v w"),
        ),
        "keys.{}": defined("KEYS_TOLD"),
        "ladder.lesson_{}": range(1, len(RUNGS) + 1),
        "language.{}": ("auto", *LANGUAGES),
        "leaders.{}": written("points accuracy games wins change"),
        "lesson.{}": defined("STEPS"),
        "lesson.{}_again": written("home lane leader pick"),
        "lesson.{}_line": written("home lane leader pick"),
        "lesson.{}_tap": written("home lane leader pick"),
        "lesson.{}_again_tap": written("home lane leader pick"),
        "level.{}": kinds,
        "limit.{}": [limit.name for limit in fields(defined("Limits"))],
        "lobby.{}": written("code name"),
        "lobby.{}_about": written("code name"),
        "lobby.no_{}": written("open watch"),
        "lobby.title_{}": written("open play watch"),
        "mistake.{}": MistakeKind,
        "new.{}": written("real rolled"),
        "new.{}_about": written("real rolled"),
        "new.shape_{}_{}": SHAPES,
        "night.is_{}": defined("NightStage"),
        "pick.own_{}": (0, 1, 2),
        "place.{}": places,
        "plain.about_{}": line_words,
        "plain.pick_{}": (0, 1, 2),
        "plain.plays_{}": written("one two three"),
        "plain.word_{}": line_words,
        "progress.size_{}": defined("GameSize"),
        "reason.{}": Reason,
        "review.{}": written("start luck skill others rest end"),
        "review.chart_{}": written("exact estimate"),
        "room.{}": (*room_steps, *written("friendly pending rated")),
        "room.{}_about": room_steps,
        "room.title_{}": written("seats table"),
        "rules.{}": (*(page.name for page in pages), *written("keys")),
        "rules.{}_{}": [(page.name, n + 1) for page in pages for n in range(page.paragraphs)],
        "rules.{}_ruling_{}": [(page.name, n + 1) for page in pages for n in range(page.rulings)],
        "setting.{}": (*settings, *written("level")),
        "setting.{}_about": settings,
        "standing.place_{}": places,
        "take.own_{}": (0, 1, 2),
        "take.quick_{}": (0, 1, 2),
        "told.place_{}": places,
        "when.within_{}": (1, 2),
        "when.after_{}": (1, 2),
        # The settings screen names a value by its setting.
        "{}.{}": [
            *(("speed", speed) for speed in defined("Speed")),
            *(("theme", theme) for theme in ("auto", *defined("THEMES"))),
            *(("characters", characters) for characters in defined("Characters")),
            *(("language", language) for language in ("auto", *LANGUAGES)),
        ],
    }


def asked_for(groups):
    """The keys in these groups that the source can ask for."""
    keys = {text for text in _literals() if _is_key(text, groups)}
    for template in _templates() & families().keys():
        for value in families()[template]:
            keys.add(template.format(*value if isinstance(value, tuple) else [value]))
    return keys


def undeclared_templates(groups):
    """The f-strings that build keys in these groups, and are missing from `families`."""
    return {text for text in _templates() if _is_key(text, groups)} - families().keys()


def written(words):
    """Those of these words that are still string literals in the source."""
    return [word for word in words.split() if word in _literals()]


def defined(*names):
    """The class or constant that exactly one module defines under one of these names."""
    found = [
        getattr(importlib.import_module(module), name)
        for module, tree in _modules().items()
        for node in tree.body
        if (name := _name_defined_by(node)) in names
    ]
    assert len(found) == 1, f"{names} is defined {len(found)} times"
    return found[0]


def _name_defined_by(node):
    match node:
        case ast.ClassDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
            return name
        case ast.AnnAssign(target=ast.Name(id=name)):
            return name
    return None


def _is_key(text, groups):
    shape = re.fullmatch(r"([a-z_]+)\.[a-z0-9_{}]*[a-z0-9}]", text)
    return shape and shape[1] in groups


@cache
def _modules():
    return {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): ast.parse(path.read_bytes())
        for path in (ROOT / "ddd_tui").rglob("*.py")
    }


@cache
def _nodes():
    return [node for tree in _modules().values() for node in ast.walk(tree)]


@cache
def _literals():
    """Whole strings: not the pieces of an f-string, nor key bindings' ids, which look like keys."""
    skipped = {part for node in _nodes() if isinstance(node, ast.JoinedStr) for part in node.values}
    skipped |= {n.value for n in _nodes() if isinstance(n, ast.keyword) and n.arg == "id"}
    constants = (node for node in _nodes() if isinstance(node, ast.Constant))
    found = {n.value for n in constants if isinstance(n.value, str) and n not in skipped}
    return (found | _html_strings()[0]) - _macros()


@cache
def _templates():
    return {
        "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
        for node in _nodes()
        if isinstance(node, ast.JoinedStr)
    } | _html_strings()[1]


@cache
def _html():
    files = (ROOT / "ddd_tui/web/templates").glob("*.html")
    return {file.stem: Environment().parse(file.read_text(encoding="utf-8")) for file in files}


@cache
def _macros():
    """As the source names them, they look like keys."""
    trees = _html().items()
    return {f"{stem}.{macro.name}" for stem, tree in trees for macro in tree.find_all(nodes.Macro)}


@cache
def _html_strings():
    """The templates' whole strings, and those that they build with `%` or `~`."""
    whole, built = set(), set()
    for tree in _html().values():
        whole |= {each.value for each in tree.find_all(nodes.Const) if isinstance(each.value, str)}
        for joined in tree.find_all(nodes.Concat):
            built.add("".join(str(getattr(each, "value", "{}")) for each in joined.nodes))
    built |= {re.sub("%[ds]", "{}", each) for each in whole if re.search("%[ds]", each)}
    return whole, built
