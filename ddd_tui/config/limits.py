"""What a server allows. Each field is a flag of `ddd-tui serve`."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Limits:
    max_connections: int = 400
    max_per_address: int = 120
    """Room for a club of 40 on one wifi, with two devices each and a reload under way."""
    max_tables: int = 3
    max_columns: int = 250
    max_rows: int = 80
    chat_rate: int = 20
    """Lines a minute."""
    input_rate: int = 50
    """Keys and clicks a second."""
    login_seconds: float = 60
    idle_seconds: float = 1800
    turn_seconds: float = 60
    night_turn_seconds: float = 20
    grace_seconds: float = 30
    seek_seconds: float = 20
    challenge_seconds: float = 60
    invitation_seconds: float = 600
    abandon_seconds: float = 3600
    keep_days: float = 14

    @property
    def silence_seconds(self) -> float:
        """How long a client may leave the server's pings unanswered before it is dropped."""
        return min(max(self.grace_seconds * 2 / 3, 4), 120)


def usual_per_address(max_connections: int) -> int:
    """The limit for one address if the host names none. It always leaves room for others."""
    return max(min(Limits().max_per_address, max_connections * 3 // 4), 1)
