"""Records into rows, in transactions short enough for people to go on tagging."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import orjson
from django.db import transaction
from django.db.models import Max

from annotator.models import (
    Corpus,
    Document,
    Entry,
    Inventory,
    InventoryLists,
    Sense,
    Sentence,
    Tally,
    TextBlock,
    Token,
)
from annotator.models.fields import SENSE_SEPARATOR
from annotator.queries.batching import ROWS_PER_TRANSACTION, batches
from annotator.services.bulk import insert_rows, refresh_statistics
from annotator.services.tallies import Kind, Recount
from wsdcore import inventory as inventories
from wsdcore import records
from wsdcore.final_tags import Tag, TokenState, Verdict, Votes, decide_sentence
from wsdcore.keys import is_word, lookup_key
from wsdcore.records import Outcome, Progress

_SENTENCE_COLUMNS = ("project_id", "corpus_id", "document_id", "name", "text", "extra")
_TOKEN_COLUMNS = (
    *("project_id", "corpus_id", "document_id", "sentence_id", "position"),
    *("form", "lemma", "upos", "space_after", "extra", "key", "headword", "is_word"),
    *("imported_senses", "imported_outcome", "imported_expression", "senses", "outcome", "expression", "state"),
    "settled_overlap",
)

Values = tuple[Any, ...]


def store_sentences(corpus: Corpus, sentences: Iterable[records.Sentence]) -> None:
    """Also counts them on `corpus`, which the caller saves."""
    recount, documents = Recount(corpus.project_id), dict[str, int]()
    describe = lru_cache(maxsize=1 << 16)(_describe_alone)
    for number, batch in enumerate(_sized_batches(corpus, sentences)):
        # Worked out before the transaction, which leaves a gap for other writers.
        described = [
            _describe_together(sentence.tokens)
            if any(token.outcome is Outcome.UNSURE for token in sentence.tokens)
            else list(map(describe, sentence.tokens))
            for sentence in batch
        ]
        with transaction.atomic():
            places = _insert_sentences(corpus, batch, documents)
            rows = (
                (*place, position, *values)
                for place, tokens in zip(places, described, strict=True)
                for position, (values, _) in enumerate(tokens)
            )
            insert_rows(Token, _TOKEN_COLUMNS, rows)
        for sentence, tokens in zip(batch, described, strict=True):
            recount.add_imported(corpus.id, documents[sentence.document], [kind for _, kind in tokens])
        if number == 1:
            # Plans that were made while the tables were tiny would scan them, and slow every save until the end.
            _refresh_text_statistics()
    recount.store_new_corpus()
    if corpus.token_count > ROWS_PER_TRANSACTION:
        _refresh_text_statistics()
        refresh_statistics(Tally, "project_id", "corpus_id", "key", "headword", "sense")


def _refresh_text_statistics() -> None:
    refresh_statistics(Token, "project_id", "corpus_id", "sentence_id", "key")
    refresh_statistics(Sentence, "id", "project_id", "corpus_id", "document_id")


def _sized_batches(corpus: Corpus, sentences: Iterable[records.Sentence]) -> Iterator[list[records.Sentence]]:
    batch: list[records.Sentence] = []
    full_at = ROWS_PER_TRANSACTION
    for sentence in sentences:
        batch.append(sentence)
        corpus.sentence_count += 1
        corpus.token_count += len(sentence.tokens)
        corpus.imported_count += len([token for token in sentence.tokens if token.senses or token.outcome])
        if corpus.token_count >= full_at:
            yield batch
            batch, full_at = [], corpus.token_count + ROWS_PER_TRANSACTION
    if batch:
        yield batch


def _insert_sentences(corpus: Corpus, batch: list[records.Sentence], documents: dict[str, int]) -> list[Values]:
    """The project, corpus, document and id of each."""
    names = dict.fromkeys(sentence.document for sentence in batch if sentence.document not in documents)
    created = Document.objects.bulk_create([Document(corpus=corpus, name=name) for name in names])
    documents |= {document.name: document.id for document in created}
    last = Sentence.objects.aggregate(last=Max("id"))["last"] or 0
    rows = [(corpus.project_id, corpus.id, documents[s.document], s.id, s.text, s.extra) for s in batch]
    insert_rows(Sentence, _SENTENCE_COLUMNS, rows)
    inserted = Sentence.objects.filter(corpus=corpus, id__gt=last).order_by("id")
    return list(inserted.values_list("project_id", "corpus_id", "document_id", "id"))


def _imported(token: records.Token) -> Tag:
    return Tag(token.senses, token.outcome.value if token.outcome else "", token.expression)


def _describe_alone(token: records.Token) -> tuple[Values, Kind]:
    """With no "unsure" in its sentence, an imported tag is final as it stands."""
    tag = _imported(token)
    return _describe(token, tag, Verdict(TokenState.FINAL if tag else TokenState.OPEN, tag))


def _describe_together(tokens: tuple[records.Token, ...]) -> list[tuple[Values, Kind]]:
    tags = list(map(_imported, tokens))
    return list(map(_describe, tokens, tags, decide_sentence([Votes(tag, [], None, 1) for tag in tags])))


def _describe(token: records.Token, imported: Tag, verdict: Verdict) -> tuple[Values, Kind]:
    key, final = lookup_key(token.form), verdict.tag
    headword = lookup_key(token.lemma) if token.lemma else key
    kind = Kind(is_word(token.form), key, headword, token.upos, final.senses, final.outcome)
    values = (
        *(token.form, token.lemma, token.upos, token.space_after, token.extra, key, headword, int(kind.is_word)),
        *(SENSE_SEPARATOR.join(imported.senses), imported.outcome, imported.expression),
        *(SENSE_SEPARATOR.join(final.senses), final.outcome, final.expression, verdict.state.value, 0),
    )
    return values, kind


def store_blocks(corpus: Corpus, sentences: Iterable[records.Sentence]) -> None:
    for batch in _sized_batches(corpus, sentences):
        block = [
            (s.id, s.document, [(t.form, t.lemma, t.upos, t.senses, t.expression) for t in s.tokens]) for s in batch
        ]
        insert_rows(TextBlock, ("corpus_id", "sentences"), [(corpus.id, _json(block))])


def store_inventory(inventory: Inventory, read: inventories.Inventory, progress: Progress) -> None:
    senses = (
        (
            inventory.id,
            sense.id,
            sense.upos,
            sense.gloss,
            _json(sense.examples),
            _json(list(map(tuple, sense.relations))),
        )
        for sense in read.senses.values()
    )
    entries = ((inventory.id, lemma, lookup_key(lemma), upos, sense) for lemma, upos, sense in read.entries)
    stored = 0
    for model, columns, rows in [
        (Sense, ("inventory_id", "identifier", "upos", "gloss", "examples", "relations"), senses),
        (Entry, ("inventory_id", "lemma", "key", "upos", "sense"), entries),
    ]:
        for batch in batches(rows):
            insert_rows(model, columns, batch)
            stored += len(batch)
            progress(stored / (len(read.senses) + len(read.entries)))
    if stored > ROWS_PER_TRANSACTION:
        refresh_statistics(Sense, "inventory_id", "identifier")
        refresh_statistics(Entry, "inventory_id", "key", "sense")
    InventoryLists.objects.create(inventory=inventory, irregular_forms=read.irregular_forms, aliases=read.aliases)


def _json(value: object) -> str:
    return orjson.dumps(value).decode()
