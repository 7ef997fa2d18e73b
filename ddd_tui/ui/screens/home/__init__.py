"""What only play on this computer has: its menu, and games opened by a `GameStarter`."""
