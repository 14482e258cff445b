from collections.abc import Iterator

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import access
from annotator.api.schema import path_choice
from annotator.api.tables import CSV, TableQuery, csv_response, table_response
from annotator.queries.agreement import TABLES, Row, Study

_TABLE = path_choice("table", TABLES)


@extend_schema(operation_id="agreement", responses=OpenApiTypes.OBJECT)
@api_view(["GET"])
def agreement(request: Request, project_id: int) -> Response:
    """On the `items` with two or more independent answers. `kappa` and `alpha` work out chance for each lemma, on
    the `chance_items` whose lemma has more than one. A measure is null where it is undefined."""
    study = Study(access.get_led_project(access.caller(request), project_id))
    return Response(study.overall() | {"pairs": list(study.pairs())})


def _rows(request: Request, project_id: int, table: str) -> Iterator[Row]:
    project = access.get_led_project(access.caller(request), project_id)
    if table not in TABLES:
        raise NotFound(f"There is no such table. Choose one of {', '.join(TABLES)}.")
    return TABLES[table][1](Study(project))


@extend_schema(operation_id="agreement_table", parameters=[_TABLE, TableQuery], responses=OpenApiTypes.OBJECT)
@api_view(["GET"])
def table(request: Request, project_id: int, table: str) -> Response:
    """One of `pairs`, `lemmas` and `confusions`."""
    return table_response(request, _rows(request, project_id, table))


@extend_schema(operation_id="agreement_csv", parameters=[_TABLE], responses=CSV)
@api_view(["GET"])
def download(request: Request, project_id: int, table: str) -> StreamingHttpResponse:
    """A whole table."""
    rows = _rows(request, project_id, table)
    return csv_response(f"agreement-{table}", TABLES[table][0], rows)
