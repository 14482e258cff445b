"""Reading around a token, and correcting it."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import access
from annotator.api.inputs import id_field, validated
from annotator.api.senses import line_field
from annotator.queries.excerpts import wider_context
from annotator.services.corrections import correct_token, join_tokens, split_token

MAX_PIECES = 50


class CorrectionSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    form = serializers.CharField(read_only=True)
    lemma = line_field(required=False, allow_blank=True)
    upos = line_field(required=False, allow_blank=True)


class SplitSerializer(serializers.Serializer[Any]):
    pieces = serializers.ListField(
        child=serializers.CharField(), max_length=MAX_PIECES, help_text="They spell the token."
    )


class JoinSerializer(serializers.Serializer[Any]):
    following = id_field(help_text="The next token's id.")


@extend_schema(request=CorrectionSerializer, responses=CorrectionSerializer)
@api_view(["PATCH"])
def token(request: Request, token_id: int) -> Response:
    """Correct a token's lemma or part of speech. Its tags stay."""
    user = access.caller(request)
    token = access.get_token(user, token_id)
    return Response(
        CorrectionSerializer(correct_token(token, user, **validated(CorrectionSerializer, request.data))).data
    )


@extend_schema(request=SplitSerializer, responses=CorrectionSerializer)
@api_view(["POST"])
def split(request: Request, token_id: int) -> Response:
    """Split a token, and get the first piece. Annotations on it stay in history and are flagged for their authors."""
    user = access.caller(request)
    token = access.get_token(user, token_id)
    first = split_token(token, user, validated(SplitSerializer, request.data)["pieces"])
    return Response(CorrectionSerializer(first).data)


@extend_schema(request=JoinSerializer, responses=CorrectionSerializer)
@api_view(["POST"])
def join(request: Request, token_id: int) -> Response:
    """Join a token with the next. Annotations on either stay in history and are flagged for their authors."""
    user = access.caller(request)
    token = access.get_token(user, token_id)
    joined = join_tokens(token, user, validated(JoinSerializer, request.data)["following"])
    return Response(CorrectionSerializer(joined).data)


@extend_schema(responses=OpenApiTypes.OBJECT)
@api_view(["GET"])
def context(request: Request, token_id: int) -> Response:
    """The sentences around a token, within its document."""
    return Response({"sentences": wider_context(access.get_token(access.caller(request), token_id))})
