"""One lasting screen for each of the pages' layouts."""
