from collections import Counter
from collections.abc import Collection

from django.db.models import QuerySet

from annotator.models import Project, Tally


def project_tallies(project: Project) -> QuerySet[Tally]:
    """Counts of final tags only, so any member may see what comes of them."""
    return Tally.objects.filter(project=project, corpus__ready=True, uses__gt=0)


def sense_counts(project: Project, keys: Collection[str]) -> dict[str, Counter[str]]:
    """How often each of these words has each sense as its final tag. Words never tagged are left out."""
    counts: dict[str, Counter[str]] = {}
    rows = project_tallies(project).filter(key__in=keys).exclude(sense="").values_list("key", "sense", "uses")
    for key, sense, uses in rows:
        counts.setdefault(key, Counter())[sense] += uses
    return counts
