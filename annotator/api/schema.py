"""The OpenAPI schema."""

from typing import Any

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


def add_errors(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Every operation fails in the one shape."""
    result["components"]["schemas"]["Error"] = _ERROR
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"]["4XX"] = {"description": "Refused. Nothing was changed.", "content": content}
    return result
