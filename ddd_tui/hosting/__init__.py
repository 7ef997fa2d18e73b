"""Runs the game for a remote terminal, whatever the transport: admission, limits and commands."""
