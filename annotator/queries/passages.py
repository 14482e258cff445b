"""A stretch of running text with all that the tagging page shows of it."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from annotator.models import Project, Sentence
from annotator.queries.annotations import annotation_data
from annotator.queries.senses import sense_details
from annotator.queries.sentences import StoredSentence, project_sentences, project_tokens
from annotator.queries.suggestions import Screen, suggestion_data
from wsdcore import records
from wsdcore.keys import is_word, lookup_key
from wsdcore.methods import Ranking

CONTEXT_SENTENCES = 2
MAX_OTHER_SENSES = 100


def passage_sentences(
    project: Project,
    count: int,
    *,
    token: int | None = None,
    document: int | None = None,
    after: int = 0,
    before: int | None = None,
    sentences: Sequence[int] = (),
) -> QuerySet[Sentence]:
    """The sentences asked for. A token or document that is not there gives the start of the text."""
    text = project_sentences(project)
    if sentences:
        return text.filter(id__in=sentences)
    if before is not None:
        return text.filter(id__in=text.filter(id__lt=before).reverse().values("id")[:count])
    start = None
    if token is not None and (around := project_tokens(project).filter(id=token).values_list("sentence").first()):
        context = text.filter(id__lte=around[0]).reverse().values_list("id", flat=True)
        start = min(context[: min(CONTEXT_SENTENCES + 1, count)])
    elif document is not None:
        start = text.filter(document=document).values_list("id", flat=True).first()
    return text.filter(id__gte=start or after + 1)[:count]


def passage(screen: Screen) -> dict[str, Any]:
    sentences = [_sentence(screen, *pair) for pair in zip(screen.sentences, screen.rankings, strict=True)]
    text = project_sentences(screen.project)
    return {
        "snapshot": screen.model.snapshot.id if screen.model else None,
        "has_before": bool(sentences) and text.filter(id__lt=screen.sentences[0].id).exists(),
        "has_after": bool(sentences) and text.filter(id__gt=screen.sentences[-1].id).exists(),
        "sentences": sentences,
        "senses": sense_details(screen.project, _senses_named(sentences)),
    }


def _sentence(screen: Screen, sentence: StoredSentence, ranking: Ranking) -> dict[str, Any]:
    tokens = zip(sentence.token_ids, sentence.record.tokens, ranking, strict=True)
    return {
        "id": sentence.id,
        "name": sentence.record.id,
        "document": {"id": sentence.document_id, "name": sentence.record.document},
        "tokens": [_token(screen, *parts) for parts in tokens],
    }


def _token(screen: Screen, token_id: int, token: records.Token, ranked: list[records.Suggestion]) -> dict[str, Any]:
    word, mine = is_word(token.form), screen.own.get(token_id)
    used = screen.counts.get(lookup_key(token.form), {})
    suggested = {suggestion.sense for suggestion in ranked}
    others = [sense for sense in dict.fromkeys([*screen.listed(token), *sorted(used)]) if sense not in suggested]
    return {
        "id": token_id,
        "form": token.form,
        "space_after": token.space_after,
        "lemma": token.lemma,
        "upos": token.upos,
        "word": word,
        "new": word and not used,
        "mine": annotation_data(mine) if mine else None,
        "final": {"senses": token.senses, "outcome": token.outcome} if token.senses or token.outcome else None,
        "suggestions": suggestion_data(ranked),
        "others": others[:MAX_OTHER_SENSES],
    }


def _senses_named(sentences: list[dict[str, Any]]) -> set[str]:
    named: set[str] = set()
    for sentence in sentences:
        for token in sentence["tokens"]:
            named.update(token["others"], (suggestion["id"] for suggestion in token["suggestions"]))
            named.update(*(tag["senses"] for tag in (token["mine"], token["final"]) if tag))
    return named
