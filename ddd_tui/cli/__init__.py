"""The command line. Each command is a module with `describe(parser, say)` and `run(args, say)`.

A command imports the parts that it wires only when it runs, so `--help` and `check` stay quick.
"""

from collections.abc import Sequence

INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    try:
        from ddd_tui.cli.program import run  # here, so that Ctrl+C during the import is quiet too

        return run(argv)
    except KeyboardInterrupt:
        return INTERRUPTED
