"""Parses the command line, runs a command, and turns what goes wrong into an exit status."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import Protocol

from ddd_tui import __version__
from ddd_tui.bus.problems import ProblemError
from ddd_tui.cli import (
    admin,
    analyse,
    arena,
    check,
    language,
    menu,
    options,
    play,
    puzzles,
    replay,
    resume,
    review,
    serve,
)
from ddd_tui.cli.options import UsageError
from ddd_tui.cli.training import TrainingCommand
from ddd_tui.storage.files import cause_of
from ddd_tui.text import Translator


class Subcommand(Protocol):
    """Mostly a module."""

    def describe(self, parser: argparse.ArgumentParser, say: Translator) -> None: ...

    def run(self, args: argparse.Namespace, say: Translator) -> None: ...


COMMANDS: dict[str, Subcommand] = {
    "play": play,
    "resume": resume,
    "puzzles": puzzles,
    "ladder": TrainingCommand("ladder"),
    "practice": TrainingCommand("practice"),
    "progress": TrainingCommand("progress"),
    "check": check,
    "arena": arena,
    "replay": replay,
    "review": review,
    "analyse": analyse,
    "serve": serve,
    "admin": admin,
}


def run(argv: Sequence[str] | None) -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an accent in a name must not end a game
    say = Translator(language.asked_for(argv) or language.usual_language())
    args = _parser(say).parse_args(argv)
    try:
        args.run(args, say)
        print(end="", flush=True)  # so that a failure to write is met here
    except UsageError as error:
        args.parser.error(say.problem(error.problem))
    except ProblemError as error:
        print(say.problem(error.problem), file=sys.stderr)
        return 1
    except BrokenPipeError:  # the reader has gone, as with `| head`
        _drop_output()
    except OSError as error:
        print(say("error.system", cause=cause_of(error)), file=sys.stderr)
        _drop_output()
        return 1
    return 0


def _drop_output() -> None:
    """Python would try to write what is left when it exits, and complain again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _parser(say: Translator) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="ddd-tui", description=say("help.program"))
    parser.add_argument(
        "--version", action="version", version=f"ddd-tui {__version__}", help=say("help.version")
    )
    language.add_flag(parser, say)
    options.add_plain(parser, say)
    parser.set_defaults(run=menu.run, parser=parser, plain=False)
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, module in COMMANDS.items():
        summary, aliases = say(f"help.{name}"), ["analyze"] * (name == "analyse")
        command = commands.add_parser(name, aliases=aliases, help=summary, description=summary)
        command.set_defaults(run=module.run, parser=command)
        module.describe(command, say)
        language.add_flag(command, say)
    return parser
