from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import QuerySet

from annotator.models import Project, Tally
from annotator.prepared import prepared

TallyRow = tuple[str, str, str, str, int]
"""Key, part of speech, sense, outcome and uses."""


def project_tallies(project: Project) -> QuerySet[Tally]:
    """Counts of final tags only, so any member may see what comes of them."""
    return Tally.objects.filter(project=project, corpus__ready=True, uses__gt=0)


@prepared
def tally_rows(project: Project, keys: Collection[str]) -> QuerySet[Any, Any]:
    """The `TallyRow`s of those of these words that have a tag."""
    tagged = project_tallies(project).filter(key__in=keys).exclude(sense="", outcome="")
    return tagged.values_list("key", "upos", "sense", "outcome", "uses")


def sense_counts(rows: Iterable[TallyRow]) -> dict[str, Counter[str]]:
    """How often each word has each sense as its final tag. Words with none are left out."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for key, _, sense, _, uses in rows:
        if sense:
            counts[key][sense] += uses
    return dict(counts)
