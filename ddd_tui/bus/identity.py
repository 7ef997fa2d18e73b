"""Who a connection is, and the kinds of device that a member can have."""

from dataclasses import dataclass

KEY_PREFIX = "SHA256:"
BROWSER_PREFIX = "browser:"
HOST = "host"
"""The sponsor of a device that came by the host's invitation."""


@dataclass(frozen=True)
class Identity:
    """Who a connection is, as its transport has established."""

    address: str
    device: str | None = None
    """The fingerprint of a key that the client has proved to be its own, or `BROWSER_PREFIX` and
    the hash of a browser's token. A guest has none."""
    login: str = ""
    """The name to suggest, if this is a new member."""
    label: str = ""
    """A browser's make and system, by which its member can tell it from their others."""

    @property
    def in_browser(self) -> bool:
        return is_browser(self.device or "")


def is_browser(device: str) -> bool:
    return device.startswith(BROWSER_PREFIX)


def is_device(text: str) -> bool:
    return text.startswith((BROWSER_PREFIX, KEY_PREFIX))
