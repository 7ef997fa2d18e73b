"""The one authority over a game, and the lobby that opens tables."""
