"""How much of a piece of work is left."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, QuerySet, Value
from django.db.models.functions import Greatest

from annotator.models import Project, User
from annotator.models.assignments import Assignment, WorkItem, WorkToken
from annotator.queries.annotations import own_answers
from annotator.queries.assignments import project_items, tokens_by_kind
from annotator.queries.skipping import Word, skipped_words
from wsdcore.final_tags import TokenState

ITEMS_AT_A_TIME = 8


def with_free_places(project: Project) -> QuerySet[WorkItem]:
    """The items that fewer people hold than may, each with the number of places that are `free`."""
    free = Greatest(F("overlap"), Value(project.overlap)) - Count("assignments")
    return project_items(project).annotate(free=free).filter(free__gt=0)  # type: ignore[misc,no-any-return]


def tokens_left(project: Project, user: User, items: Sequence[WorkItem]) -> dict[int, list[int]]:
    """For a few items, the words that this person has yet to tag, less those that need no tag."""
    due = list(_due(project, user, items))
    skipped = skipped_words(project, user, {word for _, _, word in due}) if due else set()
    left: dict[int, list[int]] = {item.id: [] for item in items}
    for item, token, word in due:
        if word not in skipped:
            left[item].append(token)
    return left


def _due(project: Project, user: User, items: Sequence[WorkItem]) -> Iterator[tuple[int, int, Word]]:
    answered = own_answers(user).filter(token=OuterRef("id"))
    for kind, tokens in tokens_by_kind(project, WorkItem.objects.filter(id__in=[item.id for item in items])).items():
        if not (alike := [item for item in items if item.kind == kind]):
            continue
        chosen = defaultdict(list)
        for item_id, token in WorkToken.objects.filter(item__in=alike).values_list("item", "token"):
            chosen[token].append(item_id)
        unsettled = tokens.filter(~Exists(answered), is_word=True, state__in=(TokenState.OPEN, TokenState.AWAITING))
        rows = unsettled.order_by("sentence", "position").values_list("id", "document", "sentence", *Word._fields)
        for token, document, sentence, *fields in rows:
            word = Word(*fields)
            for item in alike:
                in_part = item.document_id == document and item.first_sentence <= sentence <= item.last_sentence
                if in_part or item.headword == word.headword or item.id in chosen.get(token, ()):
                    yield item.id, token, word


def assignment_data(project: Project, user: User, assignments: Sequence[Assignment]) -> list[dict[str, Any]]:
    """A few of one person's assignments, each with the number of words `left` and the `next_token` of those."""
    left = tokens_left(project, user, [assignment.item for assignment in assignments])
    return [
        listed_assignment(project, assignment)
        | {"left": len(left[assignment.item_id]), "next_token": next(iter(left[assignment.item_id]), None)}
        for assignment in assignments
    ]


def listed_assignment(project: Project, assignment: Assignment) -> dict[str, Any]:
    item = assignment.item
    return {
        "id": assignment.id,
        "user": assignment.user.username,
        "item": item.id,
        "kind": item.kind,
        "name": item.name,
        "overlap": max(item.overlap, project.overlap),
        "finished": assignment.finished,
    }


def waiting_items(project: Project) -> QuerySet[WorkItem]:
    """Work that a lead set up and that lacks someone. A document waits for its annotators without being set up."""
    return with_free_places(project).exclude(document__isnull=False, overlap__lte=project.overlap)
