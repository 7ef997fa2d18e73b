"""What people choose: a game's setup, a player's settings, and a host's limits."""
