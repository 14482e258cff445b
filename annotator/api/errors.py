"""One shape for every error: {"error": {"code", "message", ...}}."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import ValidationError as ModelValidationError
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from annotator.errors import Conflict, StorageUnavailable
from wsdcore.errors import WsdError


def error_body(code: str, message: str, **details: Any) -> dict[str, Any]:
    return {"error": {"code": code, "message": message, **details}}


def error_response(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Conflict):
        return Response(error_body("conflict", str(error), **error.details), status=409)
    if isinstance(error, StorageUnavailable):
        return Response(error_body("storage_unavailable", str(error)), status=503)
    if isinstance(error, WsdError):
        return Response(error_body("invalid", str(error)), status=400)
    if isinstance(error, ModelValidationError):
        error = ValidationError(serializers.as_serializer_error(error))
    response = exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, ValidationError):
        response.data = error_body("invalid", " ".join(_messages(error.detail)), fields=error.detail)
    else:
        response.data = error_body(response.data["detail"].code, response.data["detail"])
    return response


def _messages(detail: Any, place: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _messages(inner, place if name == "non_field_errors" else f"{place}.{name}".lstrip("."))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _messages(inner, place)
    else:
        yield f"{place}: {detail}" if place else str(detail)
