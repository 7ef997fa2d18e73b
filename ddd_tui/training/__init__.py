"""Getting better: graded games, the ladder and puzzles, for screens and the line mode alike."""
