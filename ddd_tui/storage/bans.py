"""The keys and addresses that a server turns away."""

from ipaddress import ip_address, ip_network

from ddd_tui.storage.database import Database

KEY = "SHA256:"


class Bans:
    """A target is a key's fingerprint, or a network such as `192.0.2.7/32`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.targets: list[str] = [target for (target,) in database.rows("SELECT * FROM bans")]

    def add(self, target: str) -> None:
        if target not in self.targets:
            self._database.rows("INSERT INTO bans VALUES (?)", target)
            self.targets.append(target)

    def remove(self, target: str) -> None:
        self._database.rows("DELETE FROM bans WHERE target = ?", target)
        self.targets.remove(target)

    def covers(self, address: str, key: str | None = None) -> bool:
        return any(covers(target, address, key) for target in self.targets)


def covers(target: str, address: str, key: str | None) -> bool:
    return key == target if target.startswith(KEY) else ip_address(address) in ip_network(target)
