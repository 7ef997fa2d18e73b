"""A server's lobby as a player's program sees it: its session, its rooms and its club nights."""
