from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import access
from annotator.api.annotations import AnnotationSerializer, SaveSerializer, save_from
from annotator.api.inputs import check_sense_id, id_field, validated
from annotator.api.paging import PageQuery, page_of, paged, serialized
from annotator.api.projects import JobSerializer
from annotator.errors import Refused
from annotator.models import JobKind, Project
from annotator.models.quality import SenseMove
from annotator.queries.adjudication import case_data, mistake_data, open_mistakes
from annotator.queries.annotations import annotation_data
from annotator.queries.coverage import disputed_tokens
from annotator.queries.moves import move_history
from annotator.queries.senses import sense_details
from annotator.queries.sentences import project_tokens
from annotator.queries.tagged_words import senses_in
from annotator.services.annotations import save_annotation
from annotator.services.evaluation import start_job
from annotator.services.moves import move_sense, undo_move
from wsdcore.keys import lookup_key
from wsdcore.records import Outcome


class QueueQuery(serializers.Serializer[Any]):
    word = serializers.CharField(required=False, help_text="Only this lemma.")
    token = id_field(required=False, help_text="Only this token, disputed or not.")


class MoveSerializer(serializers.ModelSerializer[SenseMove]):
    source = serializers.CharField(validators=[check_sense_id])  # type: ignore[assignment]
    target = serializers.CharField(validators=[check_sense_id])
    merges = serializers.BooleanField(help_text="A merge also takes the tags yet to come. A retag does not.")
    headword = serializers.CharField(default="", allow_blank=True, help_text="Retag this lemma only.")
    author = serializers.CharField(source="author.username", read_only=True)

    class Meta:
        model = SenseMove
        fields = ["id", "source", "target", "merges", "headword", "token_count", "author", "created_at", "undone_at"]
        read_only_fields = ["token_count", "created_at", "undone_at"]


def _queue(request: Request, project: Project, rows: QuerySet[Any], describe: Callable[..., Any]) -> Response:
    response = paged(request, rows, lambda page: describe(project, list(page)))
    cases = response.data["results"]
    offered = {sense for case in cases for sense in case["others"]}
    offered |= {case["suggestion"]["id"] for case in cases if "suggestion" in case}
    response.data |= {"total": rows.count(), "senses": sense_details(project, senses_in(cases) | offered)}
    return response


@extend_schema(parameters=[QueueQuery, PageQuery], responses=OpenApiTypes.OBJECT)
@api_view(["GET"])
def disputes(request: Request, project_id: int) -> Response:
    """The tokens on which annotators disagree or are unsure, with their answers."""
    project = access.get_led_project(access.caller(request), project_id)
    query = validated(QueueQuery, request.query_params)
    tokens = project_tokens(project).filter(id=query["token"]) if "token" in query else disputed_tokens(project)
    if "word" in query:
        tokens = tokens.filter(headword=lookup_key(query["word"]))
    return _queue(request, project, tokens, case_data)


@extend_schema(methods=["GET"], parameters=[PageQuery], responses=OpenApiTypes.OBJECT)
@extend_schema(methods=["POST"], request=None, responses={202: JobSerializer})
@api_view(["GET", "POST"])
def mistakes(request: Request, project_id: int) -> Response:
    """The likely mistakes, likeliest first. POST searches for them anew. To keep a tag, adjudicate it as it is."""
    project = access.get_led_project(access.caller(request), project_id)
    if request.method == "POST":
        return Response(JobSerializer(start_job(project, JobKind.REVIEW)).data, status=202)
    return _queue(request, project, open_mistakes(project), mistake_data)


@extend_schema(request=SaveSerializer, responses=AnnotationSerializer)
@api_view(["PUT"])
def adjudication(request: Request, token_id: int) -> Response:
    """Decide a token's final tag, or withdraw the decision. The annotators' answers are kept."""
    user = access.caller(request)
    token = access.get_token(user, token_id)
    project = access.get_led_project(user, token.project_id)
    save = replace(save_from(validated(SaveSerializer, request.data), token.id, user), adjudicates=True)
    if save.outcome == Outcome.UNSURE:
        raise Refused(_("An adjudication cannot be “unsure”."))
    return Response(annotation_data(save_annotation(project, user, save)))


@extend_schema(methods=["GET"], parameters=[PageQuery], responses=page_of(MoveSerializer))
@extend_schema(methods=["POST"], request=MoveSerializer, responses={201: MoveSerializer})
@api_view(["GET", "POST"])
def moves(request: Request, project_id: int) -> Response:
    """Merges and retags, which move the tags of one sense to another."""
    user = access.caller(request)
    project = access.get_led_project(user, project_id)
    if request.method == "GET":
        return paged(request, move_history(project), serialized(MoveSerializer))
    return Response(MoveSerializer(move_sense(project, user, **validated(MoveSerializer, request.data))).data, 201)


@extend_schema(responses={204: None})
@api_view(["DELETE"])
def move(request: Request, project_id: int, move_id: int) -> Response:
    """Undo a merge or a retag."""
    undo_move(get_object_or_404(move_history(access.get_led_project(access.caller(request), project_id)), id=move_id))
    return Response(status=204)
