from typing import Any

from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import access
from annotator.api.inputs import id_field, validated
from annotator.api.schema import path_choice
from annotator.models import Corpus, Project, Purpose
from annotator.queries import exports
from annotator.queries.sentences import ready_corpora
from annotator.services.auto_tags import auto_tagger

_FORMAT = path_choice("format_name", exports.EXPORT_FORMATS)


class ExportQuery(serializers.Serializer[Any]):
    corpus = id_field(required=False, help_text="Only this corpus.")


class DownloadQuery(ExportQuery):
    model_tags = serializers.FloatField(
        min_value=0.5,
        max_value=1,
        required=False,
        help_text="Also write, marked as the model's, its sense for each untagged word where it is at least this sure.",
    )


class LossSerializer(serializers.Serializer[Any]):
    feature = serializers.CharField()
    description = serializers.CharField()
    number = serializers.IntegerField()


class LossesSerializer(serializers.Serializer[Any]):
    losses = LossSerializer(many=True)


def _subject(request: Request, project_id: int, name: str) -> tuple[Project, Corpus | None]:
    project = access.get_led_project(access.caller(request), project_id)
    if name not in exports.EXPORT_FORMATS:
        raise NotFound(f"There is no such format. Choose one of {', '.join(exports.EXPORT_FORMATS)}.")
    wanted = validated(ExportQuery, request.query_params).get("corpus")
    return project, None if wanted is None else get_object_or_404(ready_corpora(project, Purpose.TAGGING), id=wanted)


@extend_schema(parameters=[_FORMAT, DownloadQuery], responses={(200, "*/*"): OpenApiTypes.BINARY})
@api_view(["GET"])
def export(request: Request, project_id: int, format_name: str) -> StreamingHttpResponse:
    """The final tags as `conllu`, `jsonl`, `csv`, `webanno`, `unified` or `cfilt`; or the inventory as
    `inventory-tsv` or `wn-lmf`. The `Link` header leads to what the format leaves out."""
    project, corpus = _subject(request, project_id, format_name)
    threshold = validated(DownloadQuery, request.query_params).get("model_tags")
    tagger = auto_tagger(project, access.caller(request), threshold) if threshold else None
    file = exports.export(project, format_name, corpus, tagger=tagger)
    query = f"?{request.GET.urlencode()}" if request.GET else ""
    headers = {
        "Content-Disposition": content_disposition_header(True, file.file_name),
        "Link": f'<{reverse("api:export-losses", args=[project_id, format_name])}{query}>; rel="describedby"',
    }
    return StreamingHttpResponse(file.chunks, content_type=file.media_type, headers=headers)


@extend_schema(parameters=[_FORMAT, ExportQuery], responses=LossesSerializer)
@api_view(["GET"])
def losses(request: Request, project_id: int, format_name: str) -> Response:
    """What an export in this format would leave out, with counts."""
    project, corpus = _subject(request, project_id, format_name)
    return Response(LossesSerializer({"losses": exports.export_losses(project, format_name, corpus)}).data)
