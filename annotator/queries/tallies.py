from collections import Counter
from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet

from annotator.models import Project, Tally
from annotator.prepared import prepared


def project_tallies(project: Project) -> QuerySet[Tally]:
    """Counts of final tags only, so any member may see what comes of them."""
    return Tally.objects.filter(project=project, corpus__ready=True, uses__gt=0)


def sense_counts(project: Project, keys: Collection[str]) -> dict[str, Counter[str]]:
    """How often each of these words has each sense as its final tag. Words never tagged are left out."""
    counts: dict[str, Counter[str]] = {}
    for key, sense, uses in _uses(project, keys):
        counts.setdefault(key, Counter())[sense] += uses
    return counts


@prepared
def _uses(project: Project, keys: Collection[str]) -> QuerySet[Any, Any]:
    return project_tallies(project).filter(key__in=keys).exclude(sense="").values_list("key", "sense", "uses")
