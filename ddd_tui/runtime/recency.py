"""The order of things by their times, some of which may have been read off a wrong clock."""

from datetime import datetime, timedelta

_SLACK = timedelta(hours=1)  # as when summer time ends


def recency(when: datetime) -> tuple[bool, datetime]:
    """A key for sorting. What lies in the future cannot be the latest, so it counts as oldest."""
    return when <= datetime.now() + _SLACK, when
