from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import access
from annotator.api.inputs import StatedBoolean, validated
from annotator.api.paging import PageQuery, page_of, paged, serialized
from annotator.models import Role
from annotator.models.projects import Invitation
from annotator.queries import people as queries
from annotator.services import people as services


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    role = serializers.ChoiceField(Role.values, default=Role.ANNOTATOR.value)

    class Meta:
        model = Invitation
        fields = ["id", "role", "expires_at"]
        read_only_fields = ["expires_at"]


class NewInvitationSerializer(InvitationSerializer):
    link = serializers.URLField(read_only=True, help_text="Shown this once.")

    class Meta(InvitationSerializer.Meta):
        fields = [*InvitationSerializer.Meta.fields, "link"]


class ActiveSerializer(serializers.Serializer[Any]):
    is_active = StatedBoolean()


class ResetSerializer(serializers.Serializer[Any]):
    link = serializers.URLField()


@extend_schema(responses=OpenApiTypes.OBJECT)
@api_view(["GET"])
def people(request: Request, project_id: int) -> Response:
    """The members, with their work, and whether the caller may reset and deactivate their accounts."""
    user = access.caller(request)
    return Response({"results": queries.people(access.get_led_project(user, project_id), user)})


@extend_schema(responses={204: None})
@api_view(["DELETE"])
def member(request: Request, project_id: int, member_id: int) -> Response:
    """Remove someone from the project. Their tags stay."""
    user = access.caller(request)
    services.remove_member(get_object_or_404(access.get_led_project(user, project_id).members, id=member_id), user)
    return Response(status=204)


@extend_schema(methods=["GET"], parameters=[PageQuery], responses=page_of(InvitationSerializer))
@extend_schema(methods=["POST"], request=InvitationSerializer, responses={201: NewInvitationSerializer})
@api_view(["GET", "POST"])
def invitations(request: Request, project_id: int) -> Response:
    """Links that each let one person join."""
    user = access.caller(request)
    project = access.get_led_project(user, project_id)
    if request.method == "GET":
        return paged(request, queries.open_invitations(project), serialized(InvitationSerializer))
    made, code = services.invite(project, user, **validated(InvitationSerializer, request.data))
    link = services.link_to("join", code, request.build_absolute_uri("/"))
    return Response({**InvitationSerializer(made).data, "link": link}, status=201)


@extend_schema(responses={204: None})
@api_view(["DELETE"])
def invitation(request: Request, project_id: int, invitation_id: int) -> Response:
    project = access.get_led_project(access.caller(request), project_id)
    services.revoke_invitation(get_object_or_404(project.invitations, id=invitation_id))
    return Response(status=204)


@extend_schema(request=ActiveSerializer, responses=ActiveSerializer)
@api_view(["PUT"])
def active(request: Request, account_id: int) -> Response:
    """Deactivate an account or restore it. For admins, and for a lead of all of the person's projects."""
    account = queries.get_managed_account(access.caller(request), account_id)
    services.set_active(account, validated(ActiveSerializer, request.data)["is_active"])
    return Response(ActiveSerializer(account).data)


@extend_schema(request=None, responses={201: ResetSerializer})
@api_view(["POST"])
def reset_link(request: Request, account_id: int) -> Response:
    """A link that sets a new password, once. For admins, and for a lead of all of the person's projects."""
    user = access.caller(request)
    code = services.reset_code(user, queries.get_managed_account(user, account_id))
    return Response({"link": services.link_to("reset-password", code, request.build_absolute_uri("/"))}, status=201)
