"""Tells a key that is held down from one that is pressed again."""

# Keyboards repeat every 25 to 85 ms, and fingers need longer. Keys that arrive all at once were
# typed ahead, or bunched up on their way over a network.
REPEAT = (0.015, 0.09)


class HeldKeys:
    """Give it every key with its time, and it says whether that was the keyboard's repeat."""

    def __init__(self) -> None:
        self._key = ""
        self._time = 0.0
        self._held = False

    def is_held(self, key: str, time: float) -> bool:
        gap = time - self._time
        self._held = key == self._key and gap < REPEAT[1] and (self._held or gap > REPEAT[0])
        self._key, self._time = key, time
        return self._held
