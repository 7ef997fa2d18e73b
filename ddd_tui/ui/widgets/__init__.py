"""Widgets. Each is shown a state, paints it, and reports the mouse with a message."""
