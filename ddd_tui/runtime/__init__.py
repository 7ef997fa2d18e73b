"""Machinery that knows no game: timers, rate limits, streams and the log."""
