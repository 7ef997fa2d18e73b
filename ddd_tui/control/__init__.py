"""The transport from the host's shell to a running lobby.

It is a port on loopback, with a token in a file that only the host can read. Unlike a Unix socket,
that works on every system and at any length of path. A connection carries the token on one line,
an encoded request on the next, and then the answer.
"""

FORMAT = 2
LOOPBACK = "127.0.0.1"
PATIENCE = 10.0
