"""`ddd-tui check`: read a record, and say how its game stands."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from ddd_tui.bus.view import View
from ddd_tui.cli import options
from ddd_tui.engine import Record
from ddd_tui.engine.forfeits import forfeits
from ddd_tui.storage.files import load_record
from ddd_tui.text import Translator
from ddd_tui.text.narrator import Narrator


def describe(parser: argparse.ArgumentParser, say: Translator) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=say("help.file"))
    options.add_json(parser, say)


def run(args: argparse.Namespace, say: Translator) -> None:
    record = load_record(args.file, check_seed=True)
    if args.json:
        print(json.dumps(_facts(record)))
    else:
        print(*_standing(record, say), *_dice(record, say), sep="\n")


def _facts(record: Record) -> dict[str, object]:
    position = record.position
    return {
        "turns": position.turns,
        "finished": position.finished,
        "places": "".join(position.places),
        "winner": position.winner,
        "forfeits": sorted(forfeits(record)),
    }


def _standing(record: Record, say: Translator) -> Iterator[str]:
    position = record.position
    narrator = Narrator(say, View.of(record), frozenset())
    yield say("check.legal", count=position.turns)
    if position.finished:
        yield say("check.finished")
    else:
        name = narrator.name(position.mover)
        yield say("check.unfinished", round=position.round, colour=position.colour, name=name)
    if position.roll:
        yield say("check.waiting", roll=" ".join(map(str, position.roll)))
    for place, colour in enumerate(position.places, start=1):
        name = narrator.name(position.seating.seat_of(colour))
        yield say(f"standing.place_{place}", colour=colour, name=name)
    if verdict := narrator.verdict():
        yield verdict


def _dice(record: Record, say: Translator) -> Iterator[str]:
    seed = record.seed
    if seed is None:
        yield say("check.no_seed")
        return
    yield say("check.seeded" if seed.first_turn == 1 else "check.seeded_from", turn=seed.first_turn)
    yield say("check.seal", seal=seed.seal)
    yield from (say("check.word", word=word) for word in seed.words)
