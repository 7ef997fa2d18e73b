"""What a server allows. Each field is a flag of `ddd-tui serve`."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Limits:
    max_connections: int = 400
    max_per_address: int = 16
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
    grace_seconds: float = 30
    seek_seconds: float = 20
    invitation_seconds: float = 600
    abandon_seconds: float = 3600
    keep_days: float = 14
