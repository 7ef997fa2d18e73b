"""The codes that people read out and type: a table's, a guest's, a device's, and a record's id."""

import hashlib
import secrets

# No vowels, so that a code spells no word, and nothing that can be misread.
_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"
_TABLE, _SLOW, _SECRET, _RECORD = 5, 6, 10, 10


def table_code() -> str:
    return _draw(_TABLE)


def slow_code() -> str:
    """Longer than a table's, so that no table takes it while its game has no room."""
    return _draw(_SLOW)


def is_slow(typed: str) -> bool:
    return len(tidy(typed)) == _SLOW


def secret_code() -> str:
    """A guest's return code, or one that links a device."""
    return spelled(_draw(_SECRET))


def record_id() -> str:
    return _draw(_RECORD).lower()


def tidy(typed: str) -> str:
    """A code, whatever its case, spaces and dashes."""
    return "".join(filter(str.isalnum, typed)).upper()


def is_guessable(typed: str) -> bool:
    """Whether it is too short to be a secret code, so that wrong tries must be limited."""
    return len(tidy(typed)) < _SECRET


def spelled(code: str) -> str:
    """A secret code as it is shown."""
    code = tidy(code)
    return f"{code[: _SECRET // 2]}-{code[_SECRET // 2 :]}"


def guest_device(code: str) -> str:
    """The device that a return code stands for. The code itself is stored nowhere."""
    return "guest:" + hashed(code)


def hashed(code: str) -> str:
    return hashlib.sha256(tidy(code).encode()).hexdigest()


def _draw(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))
