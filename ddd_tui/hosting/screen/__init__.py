"""Runs the Textual app for a remote terminal."""
