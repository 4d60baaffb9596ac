"""Log entries that only roll dice. Undo and redo pass over them, and they belong to no Start."""

from django.db.models import F, Q

from battlemap.models import LogEntry
from battlemap.storage.log_events import from_log
from rules.common.free_roll import Rolled

FREE_ROLLS = ~Q(undo_top=F("version")) & Q(events__0__type="rolled")
"""Finds those for which `is_free_roll` holds."""


def is_free_roll(entry: LogEntry) -> bool:
    return all(event.kind is Rolled for event in from_log(entry.events)) and not entry.changes
