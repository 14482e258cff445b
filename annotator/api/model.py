from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import access
from annotator.api.inputs import validated
from annotator.api.projects import JobSerializer
from annotator.models import JobKind
from annotator.queries import choices
from annotator.queries.model_state import model_state
from annotator.services.evaluation import start_job
from annotator.services.projects import update_project


class SwaySerializer(serializers.Serializer[Any]):
    percent = serializers.IntegerField(min_value=0, max_value=100, help_text="Of words whose senses appear unranked.")


@extend_schema(responses=OpenApiTypes.OBJECT)
@api_view(["GET"])
def model(request: Request, project_id: int) -> Response:
    """The last training, how often suggestions were chosen, and the last held-out comparison."""
    return Response(model_state(access.get_led_project(access.caller(request), project_id)))


@extend_schema(request=None, responses={202: JobSerializer})
@api_view(["POST"])
def evaluation(request: Request, project_id: int) -> Response:
    """Compare the project's method with CBL and the most frequent sense, on held-out text."""
    project = access.get_led_project(access.caller(request), project_id)
    return Response(JobSerializer(start_job(project, JobKind.EVALUATE)).data, status=202)


@extend_schema(request=SwaySerializer, responses=OpenApiTypes.OBJECT)
@api_view(["GET", "PUT"])
def sway(request: Request, project_id: int) -> Response:
    """How often people choose the model's first choice with and without seeing it, with 95% intervals."""
    user = access.caller(request)
    project = access.get_led_project(user, project_id)
    if request.method == "PUT":
        project = update_project(project, user, unranked_percent=validated(SwaySerializer, request.data)["percent"])
    return Response(choices.sway(project))
