"""A project's text, and the suggestions for it."""

from typing import Any

from django.db.models import QuerySet
from django.views.decorators.gzip import gzip_page
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import access
from annotator.api.inputs import id_field, validated
from annotator.api.paging import PageQuery, page_of, paged
from annotator.models import Sentence
from annotator.queries import passages
from annotator.queries.sentences import project_sentences, sentences_by_id, stored_sentences
from annotator.queries.suggestions import Screen
from annotator.services.serving import serving_model


class TokenSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    form = serializers.CharField()
    lemma = serializers.CharField(allow_blank=True)
    upos = serializers.CharField(allow_blank=True)
    senses = serializers.ListField(child=serializers.CharField(), help_text="The final ones.")
    outcome = serializers.CharField(allow_null=True)


class SentenceSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField(help_text="The sentence's id in its file.")
    document = serializers.CharField()
    text = serializers.CharField()
    tokens = TokenSerializer(many=True)


class SuggestionSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    probability = serializers.FloatField(allow_null=True, help_text="Null in the sway check's sample.")
    reason = serializers.CharField(allow_blank=True)


class PassageQuery(serializers.Serializer[Any]):
    token = id_field(required=False, help_text="Start a little before this token.")
    document = id_field(required=False)
    after = id_field(required=False, help_text="A sentence's id.")
    before = id_field(required=False, help_text="A sentence's id.")
    sentences = serializers.RegexField(
        rf"^[0-9]{{1,18}}(,[0-9]{{1,18}}){{0,{passages.MAX_SENTENCES - 1}}}$",
        required=False,
        help_text="Ids, with commas.",
    )
    count = serializers.IntegerField(min_value=1, max_value=passages.MAX_SENTENCES, default=8)

    def validate_sentences(self, ids: str) -> list[int]:
        return [int(sentence) for sentence in ids.split(",")]


@extend_schema(parameters=[PageQuery], responses=page_of(SentenceSerializer))
@api_view(["GET"])
def sentences(request: Request, project_id: int) -> Response:
    """The sentences to be tagged, in upload order, with their final tags."""
    project = access.get_project(access.caller(request), project_id)
    return paged(request, project_sentences(project), _sentence_data)


def _sentence_data(page: QuerySet[Sentence]) -> list[dict[str, Any]]:
    return [
        {
            "id": sentence.id,
            "name": sentence.record.id,
            "document": sentence.record.document,
            "text": sentence.record.text,
            "tokens": [
                {"id": id_, "form": t.form, "lemma": t.lemma, "upos": t.upos, "senses": t.senses, "outcome": t.outcome}
                for id_, t in zip(sentence.token_ids, sentence.record.tokens, strict=True)
            ],
        }
        for sentence in stored_sentences(page)
    ]


@extend_schema(
    responses=inline_serializer(
        "Suggestions", {"senses": SuggestionSerializer(many=True), "snapshot": id_field(allow_null=True)}
    )
)
@api_view(["GET"])
def suggestions(request: Request, token_id: int) -> Response:
    """A token's ranked senses, best first."""
    user = access.caller(request)
    token = access.get_token(user, token_id)
    model = serving_model(token.project)
    sentence = list(sentences_by_id(token.project, [token.sentence_id]).values())
    screen = Screen(token.project, user, model, sentence, only=[token.id])
    ranked = screen.rankings[0][token.position]
    senses = passages.shown_suggestions(token.project, token.id, ranked)
    return Response({"senses": senses, "snapshot": model.snapshot.id if model else None})


@gzip_page
@extend_schema(parameters=[PassageQuery], responses=OpenApiTypes.OBJECT)
@api_view(["GET"])
def passage(request: Request, project_id: int) -> Response:
    """Some sentences with every word's suggestions, the caller's tags, and the senses that these name."""
    user = access.caller(request)
    project = access.get_project(user, project_id)
    wanted = passages.passage_sentences(project, **validated(PassageQuery, request.query_params))
    return Response(passages.passage(Screen(project, user, serving_model(project), wanted)))
