"""For leads: the words behind a figure, with all that was said of them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Q, QuerySet

from annotator.models import Answer, Project, Token
from annotator.models.fields import SENSE_SEPARATOR
from annotator.queries.excerpts import excerpt
from annotator.queries.moves import Moves
from annotator.queries.senses import sense_details
from annotator.queries.sentences import StoredSentence, project_tokens, sentences_by_id, tokens_among
from annotator.queries.tallies import project_tallies
from wsdcore.final_tags import Tag


def tagged_words(project: Project, sense: str = "", annotator: int | None = None) -> QuerySet[Token]:
    """Those with this final sense, or that this person answered."""
    answered = project.answers.filter(author=annotator, adjudicates=False).values("token")
    if not sense:
        return project_tokens(project).order_by("id") if annotator is None else tokens_among(project, answered)
    alike = Token.objects.filter(project=project, key__in=project_tallies(project).filter(sense=sense).values("key"))
    several = alike.filter(senses__contains=SENSE_SEPARATOR).values_list("id", "senses")
    among = [token for token, senses in several if sense in senses]
    tokens = tokens_among(project, alike.filter(Q(senses=(sense,)) | Q(id__in=among)).values("id"))
    return tokens if annotator is None else tokens.filter(id__in=answered)


def word_data(project: Project, tokens: Sequence[Token]) -> list[dict[str, Any]]:
    """Each in its sentence, with its final and imported tags, everyone's `answers` and any `adjudication`."""
    sentences, moves = sentences_by_id(project, (token.sentence_id for token in tokens)), Moves(project)
    answers, parts = defaultdict(list), _imported_parts(tokens)
    for answer in (
        Answer.objects.filter(token__in=tokens).select_related("annotation__author").order_by("author__username")
    ):
        answers[answer.token_id, answer.adjudicates].append(answer.annotation)

    def described(token: Token, sentence: StoredSentence) -> dict[str, Any]:
        said = {
            adjudicates: [
                _tag_data(moves.answered(annotation), sentence, annotation.span)
                | {"id": str(annotation.save_id), "user": annotation.author.username, "note": annotation.note}
                for annotation in answers[token.id, adjudicates]
            ]
            for adjudicates in (False, True)
        }
        imported, span = moves.imported(token), parts.get((sentence.id, token.imported_expression), [token.id])
        return {
            "id": token.id,
            "form": token.form,
            "lemma": token.headword,
            "upos": token.upos,
            "document": sentence.record.document,
            "runs": excerpt(sentence, [token.id]),
            "final": {"senses": token.senses, "outcome": token.outcome or None} if token.final_tag else None,
            "imported": _tag_data(imported, sentence, span) if imported else None,
            "answers": said[False],
            "adjudication": next(iter(said[True]), None),
        }

    return [described(token, sentences[token.sentence_id]) for token in tokens if token.sentence_id in sentences]


def _imported_parts(tokens: Sequence[Token]) -> dict[tuple[int, str], list[int]]:
    """The tokens of each imported expression, by sentence and name."""
    others = Token.objects.filter(sentence__in=[token.sentence_id for token in tokens]).exclude(imported_expression="")
    parts: dict[tuple[int, str], list[int]] = {}
    for token, sentence, name in others.order_by("position").values_list("id", "sentence", "imported_expression"):
        parts.setdefault((sentence, name), []).append(token)
    return parts


def _tag_data(tag: Tag, sentence: StoredSentence, span: list[int]) -> dict[str, Any]:
    forms = (token.form for id_, token in zip(sentence.token_ids, sentence.record.tokens, strict=True) if id_ in span)
    return {"senses": tag.senses, "outcome": tag.outcome or None, "tokens": span, "words": " ".join(forms)}


def senses_in(words: Iterable[dict[str, Any]]) -> set[str]:
    tags = (tag for word in words for tag in (word["final"], word["imported"], word["adjudication"], *word["answers"]))
    return {sense for tag in tags if tag for sense in tag["senses"]}


def glosses_of(project: Project, senses: set[str]) -> dict[str, str]:
    return {sense: details["gloss"] or sense for sense, details in sense_details(project, senses).items()}
