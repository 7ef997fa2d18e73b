"""The web transport: the page, and each of its WebSockets as a `TerminalSession`."""
