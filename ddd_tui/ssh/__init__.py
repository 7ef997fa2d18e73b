"""Hosting over SSH: connections, identity, the terminal driver, limits and the admin channel."""
