"""Cutting a project's text into pieces of work. Call these under the project's lock."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from math import ceil

from django.db.models import Max, Min, QuerySet
from django.utils.translation import gettext as _

from annotator.errors import Refused
from annotator.models import Document, Project, Sentence
from annotator.models.assignments import WorkItem, WorkToken
from annotator.queries.assignments import project_items
from annotator.queries.batching import batches
from annotator.queries.sentences import project_tokens
from annotator.queries.tallies import project_tallies

# Many corpora are one document, which would all go to one person.
WORDS_PER_PART = 3000


def document_items(project: Project, documents: QuerySet[Document]) -> list[WorkItem]:
    """An item for each document, or for each part of a long one."""
    new = documents.filter(work_items=None).annotate(first=Min("sentences__id"), last=Max("sentences__id"))
    WorkItem.objects.bulk_create(
        item for document in new if document.first for item in _parts(project, document, document.first, document.last)
    )
    return list(project_items(project).filter(document__in=documents).select_related("document"))


def _parts(project: Project, document: Document, first: int, last: int) -> list[WorkItem]:
    name, starts = document.name or document.corpus.name, [first]
    if document.word_count > WORDS_PER_PART:
        ids = list(Sentence.objects.filter(document=document).order_by("id").values_list("id", flat=True))
        starts = ids[:: ceil(len(ids) / ceil(document.word_count / WORDS_PER_PART))]
    return [
        WorkItem(
            project=project,
            document=document,
            name=f"{name} ({number}/{len(starts)})" if len(starts) > 1 else name,
            first_sentence=start,
            last_sentence=end - 1,
        )
        for number, (start, end) in enumerate(pairwise([*starts, last + 1]), 1)
    ]


def untagged_sizes(items: Sequence[WorkItem]) -> dict[WorkItem, float]:
    """For all the items of some documents: about how many words of each are not done."""
    parts = Counter(item.document_id for item in items)
    return {
        item: (item.document.word_count - item.document.done_count) / parts[item.document_id]
        for item in items
        if item.document
    }


def lemma_items(project: Project, headwords: Collection[str]) -> list[WorkItem]:
    found = set(project_tallies(project).filter(headword__in=headwords).values_list("headword", flat=True))
    if missing := [headword for headword in headwords if headword not in found]:
        raise Refused(_("The text has no word with the lemma %(lemmas)s.") % {"lemmas": ", ".join(missing[:10])})
    new = [WorkItem(project=project, name=headword, headword=headword) for headword in headwords]
    WorkItem.objects.bulk_create(new, ignore_conflicts=True)
    return list(project_items(project).filter(headword__in=headwords))


def token_items(project: Project, groups: Mapping[str, Collection[int]]) -> dict[WorkItem, float]:
    """A new item for each named group of tokens, with its size."""
    wanted = {token for tokens in groups.values() for token in tokens}
    if sum(project_tokens(project).filter(id__in=ids).count() for ids in batches(wanted)) < len(wanted):
        raise Refused(_("Some of these tokens are not in this project's text."))
    members = {name: set(ids) for name, ids in groups.items() if ids}
    items = WorkItem.objects.bulk_create(WorkItem(project=project, name=name) for name in members)
    WorkToken.objects.bulk_create(WorkToken(item=item, token_id=id_) for item in items for id_ in members[item.name])
    return {item: len(members[item.name]) for item in items}
