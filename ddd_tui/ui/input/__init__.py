"""From a terminal's bytes to input events, handed to the screens one at a time."""
