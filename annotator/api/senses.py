"""Finding, reading and adding senses."""

from typing import Any
from uuid import uuid4

from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import access
from annotator.api.annotations import check_author
from annotator.api.inputs import check_sense_id, id_field, validated
from annotator.api.paging import PageQuery, paged
from annotator.forms.senses import MAX_GLOSS_LENGTH, MAX_GUIDELINE_LENGTH, MAX_NAME_LENGTH, one_line
from annotator.models import Project
from annotator.models.curation import Proposal
from annotator.queries.cards import sense_card
from annotator.queries.proposals import project_proposals, proposal_data
from annotator.queries.search import found_senses
from annotator.services.guidelines import set_guideline
from annotator.services.moves import move_sense
from annotator.services.proposals import propose_sense, review_proposal


def line_field(max_length: int = MAX_NAME_LENGTH, **options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=max_length, validators=[one_line], **options)


class SearchQuery(serializers.Serializer[Any]):
    q = serializers.CharField(
        max_length=MAX_NAME_LENGTH, allow_blank=True, default="", help_text="A lemma, words of a gloss, or an id."
    )


class CardQuery(serializers.Serializer[Any]):
    sense = serializers.CharField(validators=[check_sense_id])


class ProposalSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(
        validators=[check_sense_id], required=False, help_text="Made by the sender, so that a resend is harmless."
    )
    lemma = line_field()
    upos = line_field(allow_blank=True, default="")
    gloss = line_field(MAX_GLOSS_LENGTH)
    author = id_field(required=False, help_text="403 if that is not the caller.")


class ReviewSerializer(serializers.Serializer[Any]):
    lemma = line_field(required=False)
    upos = line_field(required=False, allow_blank=True)
    gloss = line_field(MAX_GLOSS_LENGTH, required=False)
    approve = serializers.BooleanField(required=False)
    merge_into = serializers.CharField(
        validators=[check_sense_id], required=False, help_text="A sense's id. The other fields are then ignored."
    )


class GuidelineSerializer(serializers.Serializer[Any]):
    word = line_field()
    text = serializers.CharField(max_length=MAX_GUIDELINE_LENGTH, allow_blank=True, help_text="Empty removes it.")


@extend_schema(methods=["GET"], parameters=[SearchQuery], responses=OpenApiTypes.OBJECT)
@extend_schema(methods=["POST"], request=ProposalSerializer, responses={201: OpenApiTypes.OBJECT})
@api_view(["GET", "POST"])
def senses(request: Request, project_id: int) -> Response:
    """Search the senses, or propose one that can be used at once."""
    user = access.caller(request)
    check_author(request.data, user)
    project = access.get_project(user, project_id)
    if request.method == "GET":
        return Response({"results": found_senses(project, user, validated(SearchQuery, request.query_params)["q"])})
    body = validated(ProposalSerializer, request.data)
    identifier = body.get("id") or f"added.{uuid4().hex[:8]}"
    added = propose_sense(project, user, identifier, body["lemma"], body["gloss"], body["upos"])
    return Response(_described(project, added), status=201)


@extend_schema(parameters=[CardQuery], responses=OpenApiTypes.OBJECT)
@api_view(["GET"])
def card(request: Request, project_id: int) -> Response:
    """A sense's gloss, examples, synonyms, broader senses and guideline, and sentences whose final tag it is."""
    project = access.get_project(access.caller(request), project_id)
    return Response(sense_card(project, validated(CardQuery, request.query_params)["sense"]))


@extend_schema(parameters=[PageQuery], responses=OpenApiTypes.OBJECT)
@api_view(["GET"])
def proposals(request: Request, project_id: int) -> Response:
    """The senses that people added, with their history."""
    project = access.get_project(access.caller(request), project_id)
    return paged(request, project_proposals(project), lambda page: proposal_data(project, page))


@extend_schema(request=ReviewSerializer, responses=OpenApiTypes.OBJECT)
@api_view(["PATCH"])
def proposal(request: Request, project_id: int, proposal_id: int) -> Response:
    """Edit or approve an added sense, or merge it into another, which its tags then follow."""
    lead = access.caller(request)
    project = access.get_led_project(lead, project_id)
    proposal = get_object_or_404(project.proposals, id=proposal_id)
    body = validated(ReviewSerializer, request.data)
    if "merge_into" in body:
        move_sense(project, lead, proposal.identifier, body["merge_into"], merges=True)
    else:
        review_proposal(proposal, lead, **body)
    return Response(_described(project, proposal))


@extend_schema(request=GuidelineSerializer, responses=GuidelineSerializer)
@api_view(["PUT"])
def guideline(request: Request, project_id: int) -> Response:
    """Set the advice that annotators see beside a word."""
    project = access.get_led_project(access.caller(request), project_id)
    body = validated(GuidelineSerializer, request.data)
    set_guideline(project, **body)
    return Response(body)


def _described(project: Project, proposal: Proposal) -> dict[str, Any]:
    return proposal_data(project, project_proposals(project).filter(id=proposal.id))[0]
