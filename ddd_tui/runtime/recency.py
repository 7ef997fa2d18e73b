"""The order of things by their times, some of which may have been read off a wrong clock."""

import time
from datetime import datetime

_SLACK_SECONDS = 3600  # as when summer time ends


def latest_credible() -> float:
    """In seconds since 1970. Anything later was dated by a clock that was ahead."""
    return time.time() + _SLACK_SECONDS


def recency(when: datetime) -> tuple[bool, datetime]:
    """A key for sorting. What lies in the future cannot be the latest, so it counts as oldest."""
    return when <= datetime.fromtimestamp(latest_credible()), when
