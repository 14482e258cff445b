"""What deciding the final tags of some sentences needs to know. Every save reads it, so it comes as plain rows."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from annotator.models import Annotation, Answer, Token
from annotator.prepared import prepared
from wsdcore.final_tags import Tag, TokenState


class TokenRow(NamedTuple):
    id: int
    corpus_id: int
    document_id: int
    sentence_id: int
    key: str
    headword: str
    upos: str
    is_word: bool
    imported_senses: tuple[str, ...]
    imported_outcome: str
    imported_expression: str
    senses: tuple[str, ...]
    outcome: str
    expression: str
    state: int
    settled_overlap: int


class AnswerRow(NamedTuple):
    id: int
    token: int
    adjudicates: bool
    pending: bool
    annotation: int
    tag: Tag


def token_rows(sentence_ids: Collection[int]) -> list[TokenRow]:
    """In reading order. A token of which nothing was ever said is open whatever happens to the others."""
    return list(map(TokenRow._make, _tokens(sentence_ids)))


def answer_rows(sentence_ids: Collection[int]) -> list[AnswerRow]:
    return [
        AnswerRow._make([*fields, Annotation(senses=senses, outcome=outcome, span=span).tag])
        for *fields, senses, outcome, span in _answers(sentence_ids)
    ]


@prepared
def _tokens(sentence_ids: Collection[int]) -> QuerySet[Any, Any]:
    untouched = Q(state=TokenState.OPEN.value, imported_senses=(), imported_outcome="", imported_expression="")
    answered = Q(id__in=Answer.objects.filter(token__sentence__in=sentence_ids).values("token"))
    tokens = Token.objects.filter(~untouched | answered, sentence__in=sentence_ids)
    return tokens.order_by("sentence", "position").values_list(*TokenRow._fields)


@prepared
def _answers(sentence_ids: Collection[int]) -> QuerySet[Any, Any]:
    answers = Answer.objects.filter(token__sentence__in=sentence_ids).order_by("id")
    return answers.values_list(*AnswerRow._fields[:-1], "annotation__senses", "annotation__outcome", "annotation__span")
