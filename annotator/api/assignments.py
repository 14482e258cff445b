from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import access
from annotator.api.inputs import id_field, validated
from annotator.api.paging import PageQuery, page_of, paged
from annotator.errors import Refused
from annotator.models import Project, User
from annotator.models.projects import MAX_OVERLAP
from annotator.queries.assignments import project_assignments, project_items
from annotator.queries.people import active_members
from annotator.queries.work import assignment_data, listed_assignment, waiting_items
from annotator.services import assignments as services


class AssignmentSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    user = serializers.CharField()
    item = serializers.IntegerField()
    kind = serializers.CharField(help_text="`document`, `lemma` or `tokens`.")
    name = serializers.CharField()
    overlap = serializers.IntegerField()
    finished = serializers.BooleanField()


class PeopleSerializer(serializers.Serializer[Any]):
    users = serializers.ListField(child=serializers.CharField(), min_length=1, max_length=1000, help_text="Names.")


class AssignSerializer(PeopleSerializer):
    documents = serializers.ListField(child=id_field(), max_length=services.MAX_CHOSEN, required=False)
    lemmas = serializers.ListField(child=serializers.CharField(), max_length=services.MAX_CHOSEN, required=False)
    reopen = serializers.BooleanField(default=False, help_text="Hide annotators' final tags, for a second pass.")


class ShareSerializer(PeopleSerializer):
    unit = serializers.ChoiceField(["document", "lemma"], default="document")
    overlap = serializers.IntegerField(min_value=1, max_value=MAX_OVERLAP, default=1)
    overlap_percent = serializers.IntegerField(min_value=1, max_value=100, default=100)
    lemma_count = serializers.IntegerField(min_value=1, max_value=services.MAX_CHOSEN, required=False)


class AssignedSerializer(serializers.Serializer[Any]):
    assignments = serializers.IntegerField(help_text="How many were made.")


def _members(project: Project, names: list[str]) -> list[User]:
    members = {user.username.casefold(): user for user in active_members(project)}
    if unknown := [name for name in names if name.casefold() not in members]:
        raise Refused(_("“%(name)s” is not an active member of this project.") % {"name": unknown[0]})
    return list(dict.fromkeys(members[name.casefold()] for name in names))


@extend_schema(methods=["GET"], parameters=[PageQuery], responses=page_of(AssignmentSerializer))
@extend_schema(methods=["POST"], request=AssignSerializer, responses={201: AssignedSerializer})
@api_view(["GET", "POST"])
def assignments(request: Request, project_id: int) -> Response:
    """List the assignments, or give each of some people all of some documents and lemmas."""
    project = access.get_led_project(access.caller(request), project_id)
    if request.method == "GET":
        return paged(request, project_assignments(project), lambda page: [listed_assignment(project, a) for a in page])
    body = validated(AssignSerializer, request.data)
    return Response({"assignments": services.assign(project, _members(project, body.pop("users")), **body)}, 201)


@extend_schema(request=ShareSerializer, responses={201: AssignedSerializer})
@api_view(["POST"])
def share_out(request: Request, project_id: int) -> Response:
    """Share out evenly the documents, or the commonest lemmas, that nobody holds."""
    user = access.caller(request)
    project, body = access.get_led_project(user, project_id), validated(ShareSerializer, request.data)
    made = services.share_out(project, user, _members(project, body.pop("users")), **body)
    return Response({"assignments": made}, status=201)


@extend_schema(responses={204: None})
@api_view(["DELETE"])
def assignment(request: Request, project_id: int, assignment_id: int) -> Response:
    """Free this person's place for someone else."""
    project = access.get_led_project(access.caller(request), project_id)
    services.release_assignment(get_object_or_404(project_assignments(project), id=assignment_id))
    return Response(status=204)


@extend_schema(parameters=[PageQuery], responses=OpenApiTypes.OBJECT)
@api_view(["GET"])
def items(request: Request, project_id: int) -> Response:
    """The work that was set up and still has `free` places."""
    project = access.get_led_project(access.caller(request), project_id)
    return paged(request, waiting_items(project), lambda page: list(page.values("id", "name", "free")))


@extend_schema(responses={204: None})
@api_view(["DELETE"])
def item(request: Request, project_id: int, item_id: int) -> Response:
    """Take a piece of work from everyone. Its words again need only the project's overlap."""
    project = access.get_led_project(access.caller(request), project_id)
    services.cancel_item(get_object_or_404(project_items(project), id=item_id))
    return Response(status=204)


@extend_schema(methods=["GET"], responses=OpenApiTypes.OBJECT)
@extend_schema(methods=["POST"], request=None, responses={201: OpenApiTypes.OBJECT})
@api_view(["GET", "POST"])
def my_work(request: Request, project_id: int) -> Response:
    """The caller's next assignments, with the words `left` in each. POST asks for another."""
    user = access.caller(request)
    project = access.get_project(user, project_id)
    if request.method == "GET":
        return Response({"results": services.current_work(project, user)})
    return Response(assignment_data(project, user, [services.request_work(project, user)])[0], status=201)
