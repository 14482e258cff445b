"""Stored sentences, with their final tags, as `wsdcore` records."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from annotator.models import Corpus, Project, Purpose, Sentence, Token
from annotator.models.fields import split_senses
from annotator.prepared import prepared
from wsdcore import records
from wsdcore.records import Outcome

SENTENCES_PER_QUERY = 250

_OUTCOMES: dict[str, Outcome | None] = {"": None} | {outcome.value: outcome for outcome in Outcome}
_SENTENCE_FIELDS = ("id", "document_id", "name", "document__name", "text", "extra")
_TOKEN_COLUMNS = "sentence_id, id, form, lemma, upos, senses, outcome, expression, space_after, extra"


@dataclass(frozen=True, slots=True)
class StoredSentence:
    id: int
    document_id: int
    token_ids: list[int]
    record: records.Sentence


def project_sentences(project: Project) -> QuerySet[Sentence]:
    """The sentences that people tag, in reading order."""
    return Sentence.objects.filter(project=project, corpus__ready=True).order_by("id")


def project_tokens(project: Project) -> QuerySet[Token]:
    return Token.objects.filter(project=project, corpus__ready=True)


def tokens_among(project: Project, ids: QuerySet[Any, Any]) -> QuerySet[Token]:
    """In order of id. Given the tokens' own `project`, SQLite would read all of them by that index, and then sort."""
    return Token.objects.filter(id__in=ids, corpus__project=project, corpus__ready=True).order_by("id")


def ready_corpora(project: Project, purpose: Purpose) -> QuerySet[Corpus]:
    return project.corpora.filter(ready=True, purpose=purpose).order_by("id")


def stored_sentences(sentences: QuerySet[Sentence]) -> list[StoredSentence]:
    """Load a small number of sentences, in the queryset's order."""
    return _with_tokens(list(sentences.values_list(*_SENTENCE_FIELDS)))


def sentences_by_id(project: Project, ids: Iterable[int]) -> dict[int, StoredSentence]:
    """In reading order, and quicker than `stored_sentences`."""
    return {sentence.id: sentence for sentence in _with_tokens(_sentence_rows(project, set(ids)))}


@prepared
def _sentence_rows(project: Project, ids: Collection[int]) -> QuerySet[Any, Any]:
    return project_sentences(project).filter(id__in=ids).values_list(*_SENTENCE_FIELDS)


def _with_tokens(rows: Sequence[tuple[Any, ...]]) -> list[StoredSentence]:
    tokens = _token_rows([row[0] for row in rows]) if rows else {}
    return [_assemble(row, tokens[row[0]]) for row in rows if row[0] in tokens]


def stream_sentences(sentences: QuerySet[Sentence]) -> Iterator[StoredSentence]:
    """Any number of sentences in reading order, in bounded memory and with no long transaction."""
    for batch in sentence_batches(sentences):
        yield from batch


def sentence_batches(sentences: QuerySet[Sentence]) -> Iterator[list[StoredSentence]]:
    last = 0
    while batch := stored_sentences(sentences.filter(id__gt=last).order_by("id")[:SENTENCES_PER_QUERY]):
        yield batch
        last = batch[-1].id


def with_tag(sentence: records.Sentence, position: int, senses: tuple[str, ...], outcome: str) -> records.Sentence:
    tokens = list(sentence.tokens)
    tokens[position] = tokens[position]._replace(senses=senses, outcome=_OUTCOMES[outcome])
    return replace(sentence, tokens=tuple(tokens))


def _token_rows(sentence_ids: Collection[int]) -> dict[int, list[tuple[Any, ...]]]:
    # Exports and retrains read every token through here, and the ORM would double their time.
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT {_TOKEN_COLUMNS} FROM {Token._meta.db_table} "
            f"WHERE sentence_id IN ({', '.join(['%s'] * len(sentence_ids))}) ORDER BY sentence_id, position",
            list(sentence_ids),
        )
        return {sentence: list(rows) for sentence, rows in groupby(cursor.fetchall(), itemgetter(0))}


def _assemble(row: tuple[Any, ...], token_rows: list[tuple[Any, ...]]) -> StoredSentence:
    sentence_id, document_id, name, document, text, extra = row
    record = records.Sentence(name, tuple([_token(token[2:]) for token in token_rows]), document, text, extra)
    return StoredSentence(sentence_id, document_id, [token[1] for token in token_rows], record)


@lru_cache(maxsize=1 << 15)
def _token(columns: tuple[str, ...]) -> records.Token:
    """Most tokens recur, and can share one record."""
    form, lemma, upos, senses, outcome, expression, space, extra = columns
    return records.Token(form, lemma, upos, split_senses(senses), _OUTCOMES[outcome], expression, space, extra)
