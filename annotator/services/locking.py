"""The project's lock, under which its final tags, its log and its snapshot change."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from annotator.models import Project


@contextmanager
def locked(project: Project) -> Iterator[Project]:
    """Open a transaction and give the project as it now is. On SQLite the transaction itself is the lock."""
    with transaction.atomic():
        # `no_key` lets an import go on adding rows that point at the project.
        yield Project.objects.select_for_update(no_key=True).get(id=project.id)
