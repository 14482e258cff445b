"""Sentences for reading, with some of their words marked."""

from collections.abc import Collection
from typing import Any

from annotator.models import Token
from annotator.queries.sentences import StoredSentence, project_sentences, stored_sentences

CONTEXT_SENTENCES = 8

Excerpt = list[dict[str, Any]]
"""A sentence as runs of `text`, each `marked` or not."""


def excerpt(sentence: StoredSentence, marked: Collection[int]) -> Excerpt:
    runs: Excerpt = [{"text": "", "marked": False}]
    for token_id, token in zip(sentence.token_ids, sentence.record.tokens, strict=True):
        if token_id in marked:
            runs += [{"text": token.form, "marked": True}, {"text": token.space_after, "marked": False}]
        else:
            runs[-1]["text"] += token.form + token.space_after
    return [run for run in runs if run["text"]]


def wider_context(token: Token) -> list[dict[str, Any]]:
    """The sentences around a token, within its document."""
    text = project_sentences(token.project).filter(document=token.document_id)
    before = stored_sentences(text.filter(id__lt=token.sentence_id).reverse()[:CONTEXT_SENTENCES])
    rest = stored_sentences(text.filter(id__gte=token.sentence_id)[: CONTEXT_SENTENCES + 1])
    return [
        {"current": sentence.id == token.sentence_id, "runs": excerpt(sentence, [token.id])}
        for sentence in [*reversed(before), *rest]
    ]
