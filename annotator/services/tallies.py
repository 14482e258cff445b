"""Running counts of words and final tags, so that no page has to scan a corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import connection, transaction

from annotator.models import Document, Tally, Token
from annotator.queries.batching import batches
from annotator.services.bulk import execute_each, insert_rows

_MAX_UPOS_LENGTH = 32
_KEY = attrgetter("key")
_KIND_COLUMNS = ("project_id", "key", "corpus_id", "headword", "upos", "sense", "outcome")


class Kind(NamedTuple):
    """All that the counts need to know of a token."""

    is_word: bool
    key: str
    headword: str
    upos: str
    senses: tuple[str, ...]
    outcome: str


class Recount:
    """Differences to the counts, gathered in memory. Remove a token before it changes, and add it after."""

    def __init__(self, project_id: int) -> None:
        self._project_id = project_id
        self._kinds: defaultdict[int, Counter[Kind]] = defaultdict(Counter)
        self._documents: defaultdict[int, Counter[str]] = defaultdict(Counter)

    def add(self, token: Token, times: int = 1) -> None:
        kind = Kind(token.is_word, token.key, token.headword, token.upos, token.senses, token.outcome)
        self._kinds[token.corpus_id][kind] += times
        for name, count in _document_counts([kind]).items():
            self._documents[token.document_id][name] += count * times

    def remove(self, token: Token) -> None:
        self.add(token, -1)

    def add_imported(self, corpus_id: int, document_id: int, kinds: list[Kind]) -> None:
        self._kinds[corpus_id].update(kinds)
        self._documents[document_id].update(_document_counts(kinds))

    def store(self) -> None:
        self._store_documents()
        columns = ", ".join(map(connection.ops.quote_name, _KIND_COLUMNS))
        table = Tally._meta.db_table
        execute_each(
            f"INSERT INTO {table} ({columns}, words, uses) VALUES ({', '.join(['%s'] * (len(_KIND_COLUMNS) + 2))}) "
            f"ON CONFLICT ({columns}) "
            f"DO UPDATE SET words = {table}.words + excluded.words, uses = {table}.uses + excluded.uses",
            list(self._rows()),
        )

    def store_new_corpus(self) -> None:
        """Much quicker than `store`, for a corpus that has no counts yet."""
        self._store_documents()
        for rows in batches(self._rows()):
            insert_rows(Tally, (*_KIND_COLUMNS, "words", "uses"), rows)

    def _store_documents(self) -> None:
        names = list(_document_counts([]))
        update = (
            f"UPDATE {Document._meta.db_table} SET {', '.join(f'{name} = {name} + %s' for name in names)} WHERE id = %s"
        )
        changed = ((document, counts) for document, counts in self._documents.items() if any(counts.values()))
        for batch in batches(changed):
            with transaction.atomic(savepoint=False):
                execute_each(update, [(*(counts[name] for name in names), document) for document, counts in batch])

    def _rows(self) -> Iterator[tuple[Any, ...]]:
        """In the order of their keys, which is the quickest to index."""
        for corpus_id, kinds in self._kinds.items():
            for key, alike in groupby(sorted(kinds, key=_KEY), _KEY):
                totals: dict[tuple[str, ...], tuple[int, int]] = {}
                for kind in alike:
                    is_word, _, headword, upos, senses, outcome = kind
                    count = kinds[kind]
                    as_word = count if is_word else 0
                    for sense in senses or ([""] if is_word else []):
                        row = (headword, upos[:_MAX_UPOS_LENGTH], sense, outcome)
                        words, uses = totals.get(row, (0, 0))
                        totals[row], as_word = (words + as_word, uses + count), 0
                yield from [
                    (self._project_id, key, corpus_id, *row, *total) for row, total in totals.items() if any(total)
                ]


def _document_counts(kinds: list[Kind]) -> dict[str, int]:
    return {
        "token_count": len(kinds),
        "word_count": sum([kind.is_word for kind in kinds]),
        "tagged_count": sum([1 for kind in kinds if kind.senses]),
        "done_count": sum([1 for kind in kinds if kind.is_word and (kind.senses or kind.outcome)]),
    }
