"""How many independent answers a token needs."""

from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet, Subquery

from annotator.models import Project, Token
from annotator.prepared import prepared
from annotator.queries.assignments import items_holding


def required_answers(project: Project, token_ids: Collection[int]) -> dict[int, int]:
    """By token id: the project's overlap, or that of an item that holds the token if that is more."""
    return {
        token: max([project.overlap, *filter(None, overlaps)]) for token, *overlaps in _overlaps(project, token_ids)
    }


@prepared
def _overlaps(project: Project, token_ids: Collection[int]) -> QuerySet[Any, Any]:
    largest = [Subquery(items.order_by("-overlap").values("overlap")[:1]) for items in items_holding(project)]
    return Token.objects.filter(id__in=token_ids).values_list("id", *largest)
