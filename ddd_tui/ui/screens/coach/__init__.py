"""Learning and looking back: the tutorial, past games, replays and reviews."""
