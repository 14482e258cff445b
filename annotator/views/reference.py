"""The API's reference page, drawn from its schema. It needs no script."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

Schema = dict[str, Any]


@require_safe
def api_reference(request: HttpRequest) -> HttpResponse:
    return render(request, "api/reference.html", _reference())


@cache
def _reference() -> dict[str, Any]:
    schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return {
        "operations": [
            _operation(method, path, operation)
            for path, operations in schema["paths"].items()
            for method, operation in operations.items()
        ],
        "shapes": [{"name": name, "fields": _fields(shape)} for name, shape in schema["components"]["schemas"].items()],
    }


def _operation(method: str, path: str, operation: Schema) -> dict[str, Any]:
    query = [parameter for parameter in operation.get("parameters", []) if parameter["in"] == "query"]
    return {
        "method": method.upper(),
        "path": path.removeprefix("/api/v1/"),
        "description": operation.get("description", ""),
        "fields": [{**parameter, "type": _type(parameter["schema"])} for parameter in query],
        "body": _content(operation.get("requestBody", {})),
        "answers": [(code, _content(answer)) for code, answer in operation["responses"].items() if code.isdigit()],
    }


def _content(message: Schema) -> dict[str, str] | None:
    return next((_type(content["schema"]) for content in message.get("content", {}).values()), None)


def _fields(shape: Schema) -> list[dict[str, Any]]:
    if "enum" in shape:
        return [{"name": repr(value)} for value in shape["enum"]]
    return [
        {**field, "name": name, "type": _type(field), "required": name in shape.get("required", ())}
        for name, field in shape.get("properties", {}).items()
    ]


def _type(schema: Schema) -> dict[str, str]:
    """Its `label`, and the `shape` that this links to, if any."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return {"label": name, "shape": name}
    if alternatives := schema.get("allOf") or schema.get("oneOf"):
        return _type(alternatives[0])
    if schema.get("type") == "array":
        item = _type(schema["items"])
        return item | {"label": f"[{item['label']}]"}
    return {"label": " | ".join(map(str, schema.get("enum", ()))) or schema.get("format") or schema.get("type", "any")}
