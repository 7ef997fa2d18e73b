"""Getting better: today's five, practice, the ladder, and the player's progress."""
