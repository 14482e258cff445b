"""How much of a piece of work is left."""

from collections.abc import Container, Iterator, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import Count, F, Min, QuerySet, Value
from django.db.models.functions import Greatest

from annotator.models import Project, User
from annotator.models.assignments import Assignment, WorkItem, WorkToken
from annotator.queries.assignments import project_items, tokens_by_kind
from annotator.queries.skipping import Word, skipped_words
from annotator.queries.worklist import unanswered

ITEMS_AT_A_TIME = 8

# What tells, beside the word itself, which item of each kind a token belongs to.
_PLACES = {"document": ("document", "sentence"), "lemma": (), "tokens": ("id",)}


def with_free_places(project: Project) -> QuerySet[WorkItem]:
    """The items that fewer people hold than may, each with the number of places that are `free`."""
    free = Greatest(F("overlap"), Value(project.overlap)) - Count("assignments")
    return project_items(project).annotate(free=free).filter(free__gt=0)


class Left(NamedTuple):
    words: int = 0
    first_token: int | None = None


def words_left(project: Project, user: User, items: Sequence[WorkItem]) -> dict[int, Left]:
    """For a few items, the words that this person has yet to tag, less those that need no tag."""
    due = [(item, Word(*itemgetter(*Word._fields)(row)), row) for item, row in _due(project, user, items)]
    skipped = skipped_words(project, user, {word for _, word, _ in due}) if due else set()
    left = {item.id: Left() for item in items}
    for item, word, row in due:
        if word not in skipped:
            words, first = left[item]
            left[item] = Left(words + row["count"], min(first or row["first"], row["first"]))
    return left


def _due(project: Project, user: User, items: Sequence[WorkItem]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Counts of alike words that await this person's answer, each with its item's id."""
    chosen = set(WorkToken.objects.filter(item__in=items).values_list("item", "token"))
    for kind, tokens in tokens_by_kind(project, WorkItem.objects.filter(id__in=[item.id for item in items])).items():
        if alike := [item for item in items if item.kind == kind]:
            due = unanswered(user, tokens)
            for row in due.values(*_PLACES[kind], *Word._fields).annotate(count=Count("id"), first=Min("id")):
                yield from ((item.id, row) for item in alike if _holds(item, row, chosen))


def _holds(item: WorkItem, row: dict[str, Any], chosen: Container[tuple[int, int]]) -> bool:
    if item.document_id:
        return bool(
            item.document_id == row["document"] and item.first_sentence <= row["sentence"] <= item.last_sentence
        )
    return bool(item.headword == row["headword"]) if item.headword else (item.id, row["id"]) in chosen


def assignment_data(project: Project, user: User, assignments: Sequence[Assignment]) -> list[dict[str, Any]]:
    """A few of one person's assignments, each with the number of words `left` and the `next_token` of those."""
    left = words_left(project, user, [assignment.item for assignment in assignments])
    return [
        listed_assignment(project, assignment)
        | {"left": left[assignment.item_id].words, "next_token": left[assignment.item_id].first_token}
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
