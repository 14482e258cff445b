from django.contrib.auth.password_validation import validate_password
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import access
from annotator.api.inputs import validated
from annotator.api.paging import PageQuery, page_of, paged, serialized
from annotator.models import ApiKey, User
from annotator.services import accounts


class AccountSerializer(serializers.ModelSerializer[User]):
    password = serializers.CharField(
        write_only=True,
        trim_whitespace=False,
        validators=[validate_password],
        help_text="At least 8 characters, and not a common one.",
    )

    class Meta:
        model = User
        fields = ["id", "username", "password", "is_admin", "is_active"]
        read_only_fields = ["is_active"]


class ApiKeySerializer(serializers.ModelSerializer[ApiKey]):
    class Meta:
        model = ApiKey
        fields = ["id", "name", "created_at"]
        read_only_fields = ["created_at"]


class NewApiKeySerializer(ApiKeySerializer):
    token = serializers.CharField(read_only=True, help_text="Shown this once.")

    class Meta(ApiKeySerializer.Meta):
        fields = [*ApiKeySerializer.Meta.fields, "token"]


@extend_schema(responses=AccountSerializer)
@api_view(["GET"])
def me(request: Request) -> Response:
    return Response(AccountSerializer(access.caller(request)).data)


@extend_schema(methods=["GET"], parameters=[PageQuery], responses=page_of(AccountSerializer))
@extend_schema(methods=["POST"], request=AccountSerializer, responses={201: AccountSerializer})
@api_view(["GET", "POST"])
def all_accounts(request: Request) -> Response:
    """For admins."""
    users = access.accounts_for(access.caller(request))
    if request.method == "GET":
        return paged(request, users, serialized(AccountSerializer))
    return Response(AccountSerializer(accounts.create_user(**validated(AccountSerializer, request.data))).data, 201)


@extend_schema(methods=["GET"], parameters=[PageQuery], responses=page_of(ApiKeySerializer))
@extend_schema(methods=["POST"], request=ApiKeySerializer, responses={201: NewApiKeySerializer})
@api_view(["GET", "POST"])
def api_keys(request: Request) -> Response:
    """The caller's API tokens."""
    user = access.caller(request)
    if request.method == "GET":
        return paged(request, user.api_keys.all(), serialized(ApiKeySerializer))
    key, secret = accounts.create_api_key(user, **validated(ApiKeySerializer, request.data))
    return Response({**ApiKeySerializer(key).data, "token": secret}, status=201)


@extend_schema(responses={204: None})
@api_view(["DELETE"])
def api_key(request: Request, key_id: int) -> Response:
    """Revoke one of the caller's API tokens."""
    accounts.revoke_api_key(access.get_api_key(access.caller(request), key_id))
    return Response(status=204)
