"""Reads a long log a page at a time, with no query left open in between.

`QuerySet.iterator()` keeps its cursor open until it is read to the end or collected. Meanwhile
SQLite shows that thread the database as it was, and refuses all its writes as locked.
"""

from collections.abc import Iterator

from django.db.models import QuerySet

from battlemap.models import LogEntry


def newest_first(log: QuerySet[LogEntry], at_once: int = 50) -> Iterator[LogEntry]:
    """For a reader that may stop early. `log` is of one battle."""
    rest = log = log.order_by("-version")
    while True:
        yield from (page := list(rest[:at_once]))
        if len(page) < at_once:
            return
        rest = log.filter(version__lt=page[-1].version)
