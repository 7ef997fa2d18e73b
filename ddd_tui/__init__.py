"""Dice Domino Derby in the terminal. Only `ddd_tui.engine` is meant for other programs."""

__version__ = "2.0.0"
