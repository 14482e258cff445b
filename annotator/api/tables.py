"""Tables of figures: numbered pages of JSON, or the whole as CSV."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from annotator.api.inputs import validated
from annotator.queries.tables import MAX_PAGE, ROWS_PER_PAGE, csv_chunks, table_page

CSV = {(200, "text/csv"): OpenApiTypes.BINARY}


class TableQuery(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, max_value=MAX_PAGE, default=1)
    limit = serializers.IntegerField(min_value=1, max_value=1000, default=ROWS_PER_PAGE)


def table_response(request: Request, rows: Iterable[Any]) -> Response:
    query = validated(TableQuery, request.query_params)
    results, more = table_page(rows, query["page"], query["limit"])
    next_url = replace_query_param(request.build_absolute_uri(), "page", query["page"] + 1) if more else None
    return Response({"next": next_url, "results": results})


def csv_response(name: str, columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.csv")}
    return StreamingHttpResponse(csv_chunks(columns, rows), content_type="text/csv; charset=utf-8", headers=headers)
