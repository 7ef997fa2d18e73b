"""The one authority over a game."""
