from collections.abc import Iterator
from typing import Any

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import access
from annotator.api.inputs import id_field, validated
from annotator.api.paging import PageQuery, paged
from annotator.api.schema import path_choice
from annotator.api.tables import CSV, TableQuery, csv_response, table_response
from annotator.queries.activity import coverage_summary
from annotator.queries.breakdowns import BREAKDOWNS, Row, Scope
from annotator.queries.tagged_words import tagged_words, word_data

_TABLE = path_choice("table", BREAKDOWNS)


class ScopeQuery(serializers.Serializer[Any]):
    corpus = id_field(required=False)
    upos = serializers.CharField(required=False, allow_blank=True)


class WordsQuery(serializers.Serializer[Any]):
    sense = serializers.CharField(required=False, help_text="Only the words with this final sense.")
    annotator = id_field(required=False, help_text="Only those that this account answered.")


@extend_schema(operation_id="coverage", responses=OpenApiTypes.OBJECT)
@api_view(["GET"])
def coverage(request: Request, project_id: int) -> Response:
    """`tagged` counts the `tokens` with a final sense, and `done` the `words` with a final sense or outcome.
    Of the other words about `skipped` need no tag, and `left` remain."""
    user = access.caller(request)
    return Response(coverage_summary(access.get_led_project(user, project_id), user))


def _rows(request: Request, project_id: int, table: str) -> Iterator[Row]:
    user = access.caller(request)
    project = access.get_led_project(user, project_id)
    if table not in BREAKDOWNS:
        raise NotFound(f"There is no such table. Choose one of {', '.join(BREAKDOWNS)}.")
    return BREAKDOWNS[table].rows(Scope(project, user, **validated(ScopeQuery, request.query_params.dict())))


@extend_schema(
    operation_id="coverage_table", parameters=[_TABLE, ScopeQuery, TableQuery], responses=OpenApiTypes.OBJECT
)
@api_view(["GET"])
def table(request: Request, project_id: int, table: str) -> Response:
    """One of `corpora`, `documents`, `parts-of-speech`, `lemmas`, `senses`, `annotators`, `days`, `unused-senses`
    and `unlisted-words`."""
    return table_response(request, _rows(request, project_id, table))


@extend_schema(operation_id="coverage_csv", parameters=[_TABLE, ScopeQuery], responses=CSV)
@api_view(["GET"])
def download(request: Request, project_id: int, table: str) -> StreamingHttpResponse:
    """A whole table."""
    rows = _rows(request, project_id, table)
    return csv_response(table, BREAKDOWNS[table].columns, rows)


@extend_schema(parameters=[WordsQuery, PageQuery], responses=OpenApiTypes.OBJECT)
@api_view(["GET"])
def words(request: Request, project_id: int) -> Response:
    """Tokens with everyone's answers, final or not."""
    project = access.get_led_project(access.caller(request), project_id)
    tokens = tagged_words(project, **validated(WordsQuery, request.query_params))
    return paged(request, tokens, lambda page: word_data(project, list(page)))
