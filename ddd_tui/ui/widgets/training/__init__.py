"""The pictures of the ladder, its lessons, a day's puzzles and a player's progress."""
