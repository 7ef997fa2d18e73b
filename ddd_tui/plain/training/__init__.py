"""Puzzles, practice, the ladder and progress in lines of text, at home and on a server."""
