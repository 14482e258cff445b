from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet

from annotator.models import Annotation, Answer, User


def annotation_data(annotation: Annotation) -> dict[str, Any]:
    return {
        "id": str(annotation.save_id),
        "senses": annotation.senses,
        "outcome": annotation.outcome or None,
        "tokens": annotation.span,
        "note": annotation.note,
    }


def own_answers(viewer: User) -> QuerySet[Answer]:
    """The only tags, other than final ones, that an annotator may ever be shown."""
    return Answer.objects.filter(author=viewer, adjudicates=False)


def own_annotations(viewer: User, sentence_ids: Collection[int]) -> dict[int, Annotation]:
    """The viewer's standing annotations in these sentences, by token id."""
    answers = own_answers(viewer).filter(token__sentence__in=sentence_ids).select_related("annotation")
    return {answer.token_id: answer.annotation for answer in answers}
