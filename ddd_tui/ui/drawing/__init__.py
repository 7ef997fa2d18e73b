"""Pictures made of cells: a canvas, and the things that are drawn on it."""
