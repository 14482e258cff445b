from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Q

from annotator.models import Project, Token
from annotator.models.assignments import WorkItem, WorkToken


def required_answers(project: Project, tokens: Sequence[Token]) -> dict[int, int]:
    """How many independent answers each of these tokens needs, by its id."""
    required = {token.id: project.overlap for token in tokens}
    raising = WorkItem.objects.filter(project=project, overlap__gt=project.overlap)
    if not tokens or not raising.exists():
        return required
    near = Q(document__in={token.document_id for token in tokens}) | Q(headword__in={t.headword for t in tokens})
    items: defaultdict[int | str, list[WorkItem]] = defaultdict(list)
    for item in raising.filter(near):
        items[item.document_id or item.headword].append(item)
    for token in tokens:
        parts = (i for i in items[token.document_id] if i.first_sentence <= token.sentence_id <= i.last_sentence)
        required[token.id] = max((item.overlap for item in (*parts, *items[token.headword])), default=project.overlap)
    for token_id, overlap in WorkToken.objects.filter(token__in=required).values_list("token", "item__overlap"):
        required[token_id] = max(required[token_id], overlap)
    return required
