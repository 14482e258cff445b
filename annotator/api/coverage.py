from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import access
from annotator.queries.coverage import overall_coverage, progress_by_annotator


@extend_schema(responses=OpenApiTypes.OBJECT)
@api_view(["GET"])
def coverage(request: Request, project_id: int) -> Response:
    """`tagged` counts the `tokens` with a final sense, and `done` the `words` with a final sense or outcome."""
    project = access.get_led_project(access.caller(request), project_id)
    return Response({**overall_coverage(project), "annotators": progress_by_annotator(project)})
