from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import access
from annotator.api.inputs import id_field, senses_field, validated
from annotator.models import User
from annotator.queries.annotations import annotation_data
from annotator.services.annotations import Save, Shown, save_annotation
from wsdcore.records import Outcome

MAX_NOTE_LENGTH = 2000
MAX_EXPRESSION_PARTS = 20


class ShownSerializer(serializers.Serializer[Any]):
    snapshot = id_field(required=False, allow_null=True)
    rank = serializers.IntegerField(min_value=1, max_value=10_000, required=False, allow_null=True)
    hidden = serializers.BooleanField(required=False)
    new = serializers.BooleanField(required=False)


class AnnotationSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(required=False, help_text="Made by the sender, so that a resend is harmless.")
    senses = senses_field(required=False, help_text="Empty, with no outcome, withdraws the annotation.")
    outcome = serializers.ChoiceField(
        [outcome.value for outcome in Outcome], required=False, allow_null=True, allow_blank=True
    )
    tokens = serializers.ListField(
        child=id_field(), max_length=MAX_EXPRESSION_PARTS, required=False, help_text="The parts of an expression."
    )
    note = serializers.CharField(max_length=MAX_NOTE_LENGTH, required=False, allow_blank=True, trim_whitespace=False)


class SaveSerializer(AnnotationSerializer):
    replaces = serializers.UUIDField(
        required=False, allow_null=True, help_text="The annotation that this replaces, or null. 409 if another stands."
    )
    author = id_field(required=False, help_text="Who made the tag. 403 if that is not the caller.")
    shown = ShownSerializer(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "senses" not in attrs and not attrs.get("outcome"):
            raise serializers.ValidationError(_("Give senses or an outcome."))
        return attrs


def save_from(body: dict[str, Any], token_id: int, caller: User) -> Save:
    """What a valid `SaveSerializer` body asks for."""
    if body.get("author", caller.id) != caller.id:
        raise PermissionDenied(_("This tag was made by someone else, who must log in to send it."), "wrong_author")
    return Save(
        token=token_id,
        senses=tuple(dict.fromkeys(body.get("senses", ()))),
        outcome=body.get("outcome") or "",
        note=body.get("note", ""),
        other_tokens=tuple(body.get("tokens", ())),
        replaces=body.get("replaces"),
        overwrite="replaces" not in body,
        shown=Shown(**body.get("shown", {})),
        **({"id": body["id"]} if "id" in body else {}),
    )


@extend_schema(request=SaveSerializer, responses=AnnotationSerializer)
@api_view(["PUT"])
def annotation(request: Request, token_id: int) -> Response:
    """Save the caller's own annotation of a token."""
    user = access.caller(request)
    token = access.get_token(user, token_id)
    save = save_from(validated(SaveSerializer, request.data), token.id, user)
    return Response(annotation_data(save_annotation(token.project, user, save)))
