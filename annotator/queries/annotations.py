from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from annotator.models import Annotation, Answer, Project, Token, User
from annotator.prepared import prepared, prepared_objects

_SHOWN_FIELDS = ("id", "save_id", "span", "senses", "outcome", "note")
_COLUMNS = ("token", *(f"annotation__{name}" for name in _SHOWN_FIELDS))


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
    """The viewer's standing annotations in these sentences, by token id, with the fields that a page shows."""
    return _by_token(_own_rows(viewer, sentence_ids))


def replaced_annotations(author: User, token_ids: Collection[int], *, adjudicates: bool) -> dict[int, Annotation]:
    """By token id, what a save on these tokens would replace: the author's answers, or anyone's adjudications."""
    return _by_token(_adjudication_rows(token_ids) if adjudicates else _answer_rows(author, token_ids))


def _by_token(rows: list[tuple[Any, ...]]) -> dict[int, Annotation]:
    return {token: Annotation(**dict(zip(_SHOWN_FIELDS, fields, strict=True))) for token, *fields in rows}


@prepared
def _own_rows(viewer: User, sentence_ids: Collection[int]) -> QuerySet[Any, Any]:
    return own_answers(viewer).filter(token__sentence__in=sentence_ids).values_list(*_COLUMNS)


@prepared
def _answer_rows(author: User, token_ids: Collection[int]) -> QuerySet[Any, Any]:
    return own_answers(author).filter(token__in=token_ids).values_list(*_COLUMNS)


@prepared
def _adjudication_rows(token_ids: Collection[int]) -> QuerySet[Any, Any]:
    return Answer.objects.filter(token__in=token_ids, adjudicates=True).values_list(*_COLUMNS)


@prepared_objects
def annotations_saved_as(save_ids: Collection[UUID]) -> QuerySet[Annotation]:
    return Annotation.objects.filter(save_id__in=save_ids)


@prepared
def token_places(project: Project, token_ids: Collection[int]) -> QuerySet[Any, Any]:
    """(id, sentence, position, state) for those of the tokens that are in the project."""
    tokens = Token.objects.filter(id__in=token_ids, corpus__project=project, corpus__ready=True)
    return tokens.values_list("id", "sentence", "position", "state")
