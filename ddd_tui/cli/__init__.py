"""The command line. Each command is a module with `describe(parser, say)` and `run(args, say)`.

A command imports the parts that it wires only when it runs, so `--help` and `check` stay quick.
"""

from ddd_tui.cli.program import main

__all__ = ["main"]
