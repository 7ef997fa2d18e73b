"""A game on the screen, without its widgets: following a table, pacing it, and the aids."""
