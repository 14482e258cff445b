from typing import Any, cast
from uuid import UUID, uuid4, uuid5

from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.exceptions import APIException, PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import access
from annotator.api.errors import error_response
from annotator.api.inputs import id_field, senses_field, validated
from annotator.api.paging import PageQuery, paged
from annotator.errors import Refused
from annotator.models import Origin, Project, User
from annotator.queries.annotations import annotation_data
from annotator.queries.history import history_data, own_history
from annotator.services.annotations import Save, Shown, save_annotation, save_annotations
from wsdcore.errors import WsdError
from wsdcore.records import Outcome

MAX_NOTE_LENGTH = 2000
MAX_EXPRESSION_PARTS = 20
MAX_BATCH = 500
MAX_SAVE_ID_LENGTH = 200


class ShownSerializer(serializers.Serializer[Any]):
    snapshot = id_field(required=False, allow_null=True)
    rank = serializers.IntegerField(min_value=1, max_value=10_000, required=False, allow_null=True)
    hidden = serializers.BooleanField(required=False)
    new = serializers.BooleanField(required=False)


class AnnotationSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(
        max_length=MAX_SAVE_ID_LENGTH,
        required=False,
        help_text="Made by the sender, so that a resend is harmless. Best a UUID.",
    )
    senses = senses_field(required=False, help_text="Empty, with no outcome, withdraws the annotation.")
    outcome = serializers.ChoiceField(
        [outcome.value for outcome in Outcome], required=False, allow_null=True, allow_blank=True
    )
    tokens = serializers.ListField(
        child=id_field(), max_length=MAX_EXPRESSION_PARTS, required=False, help_text="The parts of an expression."
    )
    note = serializers.CharField(max_length=MAX_NOTE_LENGTH, required=False, allow_blank=True, trim_whitespace=False)


class SaveSerializer(AnnotationSerializer):
    replaces = serializers.CharField(
        max_length=MAX_SAVE_ID_LENGTH,
        required=False,
        allow_null=True,
        help_text="The annotation that this replaces, or null. 409 if another stands.",
    )
    author = id_field(required=False, help_text="Who made the tag. 403 if that is not the caller.")
    shown = ShownSerializer(required=False)
    bulk = serializers.BooleanField(required=False, help_text="It was made together with others, by one action.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "senses" not in attrs and not attrs.get("outcome"):
            raise serializers.ValidationError(_("Give senses or an outcome."))
        return attrs


class BatchSaveSerializer(SaveSerializer):
    token = id_field()


class BatchAnswerSerializer(serializers.Serializer[Any]):
    status = serializers.IntegerField(help_text="What a PUT of this save alone would have answered.")
    data = serializers.JSONField()  # type: ignore[assignment]


def check_author(data: Any, caller: User) -> None:
    """Ask this before any other question, so that an outbox waits for its author even if the caller is an outsider."""
    for body in data if isinstance(data, list) else [data]:
        if isinstance(body, dict) and str(body.get("author", caller.id)) != str(caller.id):
            raise PermissionDenied(_("This was made by someone else, who must log in to send it."), "wrong_author")


def save_from(body: dict[str, Any], token_id: int, caller: User) -> Save:
    """What a valid `SaveSerializer` body asks for."""
    check_author(body, caller)
    return Save(
        token=token_id,
        senses=tuple(dict.fromkeys(body.get("senses", ()))),
        outcome=body.get("outcome") or "",
        note=body.get("note", ""),
        other_tokens=tuple(body.get("tokens", ())),
        replaces=_save_id(body["replaces"], caller) if body.get("replaces") else None,
        overwrite="replaces" not in body,
        shown=Shown(**body.get("shown", {})),
        origin=Origin.BULK if body.get("bulk") else Origin.SINGLE,
        id=_save_id(body["id"], caller) if "id" in body else uuid4(),
    )


def _save_id(given: str, caller: User) -> UUID:
    """An id that is no UUID, such as a script's counter, need only be unique among its sender's."""
    try:
        return UUID(given)
    except ValueError:
        return uuid5(UUID(int=caller.id), given)


@extend_schema(request=SaveSerializer, responses=AnnotationSerializer)
@api_view(["PUT"])
def annotation(request: Request, token_id: int) -> Response:
    """Save the caller's own annotation of a token."""
    user = access.caller(request)
    check_author(request.data, user)
    project = _project_of(user, token_id)
    save = save_from(validated(SaveSerializer, request.data), token_id, user)
    return Response(annotation_data(save_annotation(project, user, save)))


def _project_of(user: User, token_id: int) -> Project:
    """A token that was split or joined away still leads to its project, where a save for it is a conflict."""
    try:
        project: Project = access.get_token(user, token_id).project
    except Http404:
        for project in access.projects_of(user).filter(gone_tokens__token=token_id):
            return project
        raise
    return project


@extend_schema(methods=["GET"], parameters=[PageQuery], responses=OpenApiTypes.OBJECT)
@extend_schema(methods=["POST"], request=BatchSaveSerializer(many=True), responses=BatchAnswerSerializer(many=True))
@api_view(["GET", "POST"])
def annotations(request: Request, project_id: int) -> Response:
    """The caller's own saves, oldest first. A POST makes several in order; one that is refused stops no other."""
    user = access.caller(request)
    check_author(request.data, user)
    project = access.get_project(user, project_id)
    if request.method == "GET":
        return paged(request, own_history(project, user), lambda page: history_data(project, page))
    bodies: Any = request.data
    if not isinstance(bodies, list) or len(bodies) > MAX_BATCH:
        raise Refused(_("Send a list of at most %(limit)d saves.") % {"limit": MAX_BATCH})
    return Response(_answers(project, user, bodies))


def _answers(project: Project, user: User, bodies: list[Any]) -> list[dict[str, Any]]:
    """One transaction for all, which is much quicker. If any is refused, each is tried alone."""
    try:
        checked = [validated(BatchSaveSerializer, body) for body in bodies]
        stored = save_annotations(project, user, [save_from(body, body["token"], user) for body in checked])
    except (APIException, WsdError) as error:
        if len(bodies) > 1:
            return [answer for body in bodies for answer in _answers(project, user, [body])]
        refusal = cast(Response, error_response(error, {}))
        return [{"status": refusal.status_code, "data": refusal.data}]
    return [{"status": 200, "data": annotation_data(annotation)} for annotation in stored]
