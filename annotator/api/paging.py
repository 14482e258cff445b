"""Lists come a page at a time, by id, so that a late page costs no more than the first."""

from collections.abc import Callable, Sequence
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from annotator.api.inputs import id_field, validated


class PageQuery(serializers.Serializer[Any]):
    after = id_field(default=0, help_text="The last id of the page before.")
    limit = serializers.IntegerField(min_value=1, max_value=1000, default=100)


def page_of(item: type[serializers.Serializer[Any]]) -> serializers.Serializer[Any]:
    """A page's schema."""
    name = f"{item.__name__.removesuffix('Serializer')}Page"
    return inline_serializer(name, {"next": serializers.URLField(allow_null=True), "results": item(many=True)})


def paged(request: Request, rows: QuerySet[Any], describe: Callable[[Any], Sequence[Any]]) -> Response:
    """`describe` turns one page of `rows` into results, each with its `id`."""
    page = validated(PageQuery, request.query_params)
    rest = rows.order_by("id")
    results = describe(rest.filter(id__gt=page["after"])[: page["limit"]])
    more = bool(results) and rest.filter(id__gt=results[-1]["id"]).exists()
    next_url = replace_query_param(request.build_absolute_uri(), "after", results[-1]["id"]) if more else None
    return Response({"next": next_url, "results": results})


def serialized(serializer: type[serializers.ModelSerializer[Any]]) -> Callable[[Any], Any]:
    """The usual `describe` for `paged`."""
    return lambda page: serializer(page, many=True).data
