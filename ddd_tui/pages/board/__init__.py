"""The page with the board on it, and the parts that make it a game, a lesson or a replay."""
