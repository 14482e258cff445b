"""The project's lock, under which its final tags, its log and its snapshot change."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from annotator.models import Project
from annotator.prepared import prepared_objects


@contextmanager
def locked(project: Project) -> Iterator[Project]:
    """Open a transaction and give the project as it now is. On SQLite the transaction itself is the lock."""
    with transaction.atomic():
        if not (found := _for_update(project)):
            raise Project.DoesNotExist
        yield found[0]


@prepared_objects
def _for_update(project: Project) -> QuerySet[Project]:
    # `no_key` lets an import go on adding rows that point at the project.
    return Project.objects.select_for_update(no_key=True).filter(id=project.id)
