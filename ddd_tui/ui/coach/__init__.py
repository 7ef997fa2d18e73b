"""The coach: advice during a game, the tutorial, and looking back on past games."""
