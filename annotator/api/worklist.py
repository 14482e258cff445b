"""What the caller should tag next."""

from typing import Any

from django.views.decorators.gzip import gzip_page
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import access
from annotator.api.inputs import id_field, validated
from annotator.queries.concordance import concordance_page, occurrences
from annotator.queries.history import displaced_tags
from annotator.queries.sentences import project_tokens
from annotator.queries.teaching import teaching_words
from annotator.queries.worklist import due_tokens, next_open_token, resume_token
from annotator.services.serving import serving_model
from wsdcore.keys import MAX_KEY_LENGTH, lookup_key


class NextQuery(serializers.Serializer[Any]):
    after = id_field(default=0, help_text="A token's id.")


class ConcordanceQuery(serializers.Serializer[Any]):
    word = serializers.CharField(max_length=MAX_KEY_LENGTH, help_text="A lemma.")
    after = id_field(default=0, help_text="The `next` of the page before.")
    tagged = serializers.BooleanField(default=False, help_text="Also list the occurrences that need no answer.")


@extend_schema(responses=OpenApiTypes.OBJECT)
@api_view(["GET"])
def worklist(request: Request, project_id: int) -> Response:
    """Where to resume, the tags that a split or join displaced, and the words that would teach the model most."""
    user = access.caller(request)
    project = access.get_project(user, project_id)
    return Response(
        {
            "resume": resume_token(project, user),
            "displaced": displaced_tags(project, user),
            "words": teaching_words(project, user),
        }
    )


@extend_schema(parameters=[NextQuery], responses=inline_serializer("Next", {"token": id_field(allow_null=True)}))
@api_view(["GET"])
def next_token(request: Request, project_id: int) -> Response:
    """The next word, in reading order, that awaits the caller's tag."""
    user = access.caller(request)
    project = access.get_project(user, project_id)
    after = project_tokens(project).filter(id=validated(NextQuery, request.query_params)["after"])
    return Response({"token": next_open_token(project, user, after.values_list("sentence", "position").first())})


@gzip_page
@extend_schema(parameters=[ConcordanceQuery], responses=OpenApiTypes.OBJECT)
@api_view(["GET"])
def concordance(request: Request, project_id: int) -> Response:
    """A page of one lemma's occurrences: a passage, with their ids as `hits`."""
    user = access.caller(request)
    project = access.get_project(user, project_id)
    query, model = validated(ConcordanceQuery, request.query_params), serving_model(project)
    found = occurrences(project, model, lookup_key(query["word"]))
    wanted = found if query["tagged"] else due_tokens(project, user, found)
    return Response(concordance_page(project, user, model, wanted, query["after"]))
