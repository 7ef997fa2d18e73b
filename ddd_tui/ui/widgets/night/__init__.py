"""A club night, for a player and on the wall."""
