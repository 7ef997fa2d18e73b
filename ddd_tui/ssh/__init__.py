"""The SSH transport: logins, and each session as a `TerminalSession`."""
