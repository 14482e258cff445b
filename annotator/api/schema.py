"""The OpenAPI schema."""

from collections.abc import Iterable
from typing import Any

from drf_spectacular.utils import OpenApiParameter
from drf_spectacular.views import SpectacularAPIView

from annotator.api.encoding import JsonRenderer

_ERROR = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["code", "message"],
            "properties": {"code": {"type": "string"}, "message": {"type": "string"}},
        }
    },
}

schema = SpectacularAPIView.as_view(renderer_classes=[JsonRenderer])


def path_choice(name: str, choices: Iterable[str]) -> OpenApiParameter:
    return OpenApiParameter(name, str, OpenApiParameter.PATH, enum=list(choices))


def _operations(result: dict[str, Any]) -> list[dict[str, Any]]:
    return [operation for operations in result["paths"].values() for operation in operations.values()]


def add_errors(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Every operation fails in the one shape."""
    result["components"]["schemas"]["Error"] = _ERROR
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for operation in _operations(result):
        operation["responses"]["4XX"] = {"description": "Refused. Nothing was changed.", "content": content}
        operation["responses"]["5XX"] = {
            "description": "The server, its disk or its storage failed.",
            "content": content,
        }
    return result


def correct_inputs(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Multipart cannot carry nulls or nested values, and an empty query parameter counts as left out."""
    for operation in _operations(result):
        if "application/json" in (bodies := operation.get("requestBody", {}).get("content", {})):
            bodies.pop("multipart/form-data", None)
        for parameter in operation.get("parameters", []):
            if not parameter.get("required"):
                parameter["schema"].pop("minLength", None)
    return result
