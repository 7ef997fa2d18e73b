"""The widgets that only a server's screens use."""
