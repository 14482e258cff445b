"""The log of final tags since a snapshot. A process keeps it, and reads each entry once."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import QuerySet

from annotator.models import Change, Project, Snapshot
from annotator.prepared import prepared

# A merge may log a change for every token, and with no worker the log grows until one comes.
MAX_KEPT_CHANGES = 10_000


class LogEntry(NamedTuple):
    number: int
    token: int
    key: str
    headword: str
    sentence: int
    position: int
    old: tuple[str, ...]
    new: tuple[str, ...]


def changes_since(project: Project, snapshot: Snapshot) -> list[LogEntry]:
    """Oldest first. Of a very long log, only the end."""
    return _keeper(project, snapshot.log_number, project.created_at, project.revision).entries(project)


class _Keeper:
    def __init__(self, since: int) -> None:
        # One value, since several threads may replace it.
        self._known: tuple[int, list[LogEntry]] = since, []

    def entries(self, project: Project) -> list[LogEntry]:
        last, entries = self._known
        if project.log_number > last:
            unread = range(last + 1, project.log_number + 1)[-MAX_KEPT_CHANGES:]
            entries = [*entries, *map(LogEntry._make, _entries(project, unread))][-MAX_KEPT_CHANGES:]
            self._known = project.log_number, entries
        return entries


@lru_cache(maxsize=16)
def _keeper(project: Project, since: int, *version: object) -> _Keeper:
    """Within a revision the log only grows, and its tokens stay as they are."""
    return _Keeper(since)


@prepared
def _entries(project: Project, numbers: Collection[int]) -> QuerySet[Any, Any]:
    changes = Change.objects.filter(project=project, number__in=numbers).order_by("number")
    word = ("token", "token__key", "token__headword", "token__sentence", "token__position")
    return changes.values_list("number", *word, "old_senses", "new_senses")
