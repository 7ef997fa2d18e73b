"""The host's key."""

import os
from pathlib import Path

import asyncssh

from ddd_tui.bus.problems import ProblemError
from ddd_tui.storage.files import read_bytes
from ddd_tui.storage.server.folder import write_private


def host_key(path: Path) -> asyncssh.SSHKey:
    """Made once. One that cannot be read is never replaced, since every client has pinned it."""
    if not os.path.lexists(path):
        made = asyncssh.generate_private_key("ssh-ed25519").export_private_key()
        write_private(path, made, replace=False)  # front ends that share it may start together
    try:
        return asyncssh.import_private_key(read_bytes(path))
    except ValueError:
        raise ProblemError("serve.bad_host_key", path=path) from None
