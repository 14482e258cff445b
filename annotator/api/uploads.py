"""Corpora and inventories: bringing them in, with or without a preview, and deleting them."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import access
from annotator.api.inputs import validated
from annotator.api.paging import PageQuery, page_of, paged, serialized
from annotator.api.projects import JobSerializer
from annotator.models import Corpus, Inventory, Project, Purpose
from annotator.models.uploads import Upload, UploadKind
from annotator.queries.corpora import earlier_copies, listed_corpora, open_uploads, tags_in
from annotator.queries.inventories import ready_inventories
from annotator.services.deletion import delete_corpus, delete_inventory
from annotator.services.uploads import commit_upload, discard_upload, preview_upload, store_upload
from wsdcore.records import Outcome


@extend_schema_field({"type": "object", "additionalProperties": {"type": "string"}})
class _TextsField(serializers.JSONField):
    """JSON even in a multipart body, which has no other way to carry a mapping."""


class ChoicesSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=200, required=False, help_text="By default the file's name.")
    format = serializers.CharField(max_length=30, required=False, allow_blank=True, help_text="By default recognised.")
    encoding = serializers.CharField(max_length=30, required=False)
    layer = serializers.CharField(max_length=500, required=False, allow_blank=True, help_text="For WebAnno TSV.")
    columns = _TextsField(required=False, help_text='For a table, as JSON: {"sense_id": "Code"}.')
    outcomes = _TextsField(required=False, help_text='Tag values that are not senses: {"NE": "name"}.')
    purpose = serializers.ChoiceField(Purpose.values, required=False)
    ignore_tags = serializers.BooleanField(required=False)

    def validate_columns(self, columns: Any) -> Any:
        return _texts_by_text(serializers.CharField(max_length=200, allow_blank=True), columns)

    def validate_outcomes(self, outcomes: Any) -> Any:
        return _texts_by_text(serializers.ChoiceField([outcome.value for outcome in Outcome]), outcomes)


def _texts_by_text(child: serializers.Field[Any, Any, Any, Any], mapping: Any) -> Any:
    checked = serializers.DictField(child=child).run_validation(mapping)
    serializers.ListField(child=serializers.CharField(max_length=200), max_length=1000).run_validation(list(checked))
    return checked


class NewUploadSerializer(ChoicesSerializer):
    file = serializers.ListField(child=serializers.FileField(allow_empty_file=True), allow_empty=False)
    preview = serializers.BooleanField(default=False, help_text="Only look: the job's `result` is the preview.")


class UploadSerializer(serializers.ModelSerializer[Upload]):
    job = JobSerializer(allow_null=True)
    already_here_as = serializers.SerializerMethodField()

    class Meta:
        model = Upload
        fields = ["id", "kind", "name", "purpose", "ignore_tags", "options", "committed", "job", "already_here_as"]

    def get_already_here_as(self, upload: Upload) -> list[str]:
        return earlier_copies(upload)


class OpenUploadSerializer(serializers.ModelSerializer[Upload]):
    class Meta:
        model = Upload
        fields = ["id", "kind", "name", "job", "created_at"]


class CorpusSerializer(serializers.ModelSerializer[Corpus]):
    document_count = serializers.IntegerField()
    tagged_count = serializers.IntegerField()

    class Meta:
        model = Corpus
        fields = ["id", "name", "purpose", "document_count", "sentence_count", "token_count", "tagged_count"]


class CorpusDetailSerializer(CorpusSerializer):
    tags = serializers.SerializerMethodField(help_text="How many would be deleted with it, imported or people's.")

    class Meta(CorpusSerializer.Meta):
        fields = [*CorpusSerializer.Meta.fields, "tags"]

    def get_tags(self, corpus: Corpus) -> int:
        return tags_in(corpus).total


class DeletionQuery(serializers.Serializer[Any]):
    tags = serializers.IntegerField(min_value=0, default=0, help_text="How many tags may go. With more, it is a 409.")


class InventorySerializer(serializers.ModelSerializer[Inventory]):
    class Meta:
        model = Inventory
        fields = ["id", "name", "added", "sense_count"]


def _led(request: Request, project_id: int) -> Project:
    return access.get_led_project(access.caller(request), project_id)


def _receive(request: Request, project: Project, kind: UploadKind) -> Response:
    choices, user = validated(NewUploadSerializer, request.data), access.caller(request)
    start = preview_upload if choices.pop("preview") else commit_upload
    job = start(store_upload(project, user, kind, choices.pop("file")), user, **choices)
    return Response(JobSerializer(job).data, status=202)


_NEW_UPLOAD = {"multipart/form-data": NewUploadSerializer}


@extend_schema(
    methods=["GET"], operation_id="corpora_list", parameters=[PageQuery], responses=page_of(CorpusSerializer)
)
@extend_schema(methods=["POST"], request=_NEW_UPLOAD, responses={202: JobSerializer})
@api_view(["GET", "POST"])
def corpora(request: Request, project_id: int) -> Response:
    """List the corpora, or import one from one or more files."""
    project = _led(request, project_id)
    if request.method == "POST":
        return _receive(request, project, UploadKind.CORPUS)
    return paged(request, listed_corpora(project), serialized(CorpusSerializer))


@extend_schema(methods=["GET"], responses=CorpusDetailSerializer)
@extend_schema(methods=["DELETE"], parameters=[DeletionQuery], responses={204: None})
@api_view(["GET", "DELETE"])
def corpus(request: Request, project_id: int, corpus_id: int) -> Response:
    """A corpus with tags is deleted only if the request says how many may go."""
    found = get_object_or_404(listed_corpora(_led(request, project_id)), id=corpus_id)
    if request.method == "GET":
        return Response(CorpusDetailSerializer(found).data)
    delete_corpus(found, validated(DeletionQuery, request.query_params)["tags"])
    return Response(status=204)


@extend_schema(methods=["GET"], parameters=[PageQuery], responses=page_of(InventorySerializer))
@extend_schema(methods=["POST"], request=_NEW_UPLOAD, responses={202: JobSerializer})
@api_view(["GET", "POST"])
def inventories(request: Request, project_id: int) -> Response:
    """List the inventories, or import one. It combines with those that are there."""
    project = _led(request, project_id)
    if request.method == "POST":
        return _receive(request, project, UploadKind.INVENTORY)
    return paged(request, ready_inventories(project), serialized(InventorySerializer))


@extend_schema(responses={204: None})
@api_view(["DELETE"])
def inventory(request: Request, project_id: int, inventory_id: int) -> Response:
    """No tag goes with it."""
    delete_inventory(get_object_or_404(ready_inventories(_led(request, project_id)), id=inventory_id))
    return Response(status=204)


@extend_schema(operation_id="uploads_list", parameters=[PageQuery], responses=page_of(OpenUploadSerializer))
@api_view(["GET"])
def uploads(request: Request, project_id: int) -> Response:
    """The uploads that were previewed, and neither imported nor discarded."""
    waiting = open_uploads(_led(request, project_id))
    return paged(request, waiting, serialized(OpenUploadSerializer))


@extend_schema(methods=["GET"], responses=UploadSerializer)
@extend_schema(methods=["PATCH"], request=ChoicesSerializer, responses={202: JobSerializer})
@extend_schema(methods=["DELETE"], responses={204: None})
@api_view(["GET", "PATCH", "DELETE"])
def upload(request: Request, project_id: int, upload_id: int) -> Response:
    """See an upload's preview, preview it again with other choices, or discard it."""
    found = get_object_or_404(_led(request, project_id).uploads, id=upload_id)
    if request.method == "GET":
        return Response(UploadSerializer(found).data)
    if request.method == "DELETE":
        discard_upload(found)
        return Response(status=204)
    job = preview_upload(found, access.caller(request), **validated(ChoicesSerializer, request.data, partial=True))
    return Response(JobSerializer(job).data, status=202)


@extend_schema(request=ChoicesSerializer, responses={202: JobSerializer})
@api_view(["POST"])
def upload_import(request: Request, project_id: int, upload_id: int) -> Response:
    """Import a previewed upload."""
    found = get_object_or_404(_led(request, project_id).uploads, id=upload_id)
    job = commit_upload(found, access.caller(request), **validated(ChoicesSerializer, request.data, partial=True))
    return Response(JobSerializer(job).data, status=202)
