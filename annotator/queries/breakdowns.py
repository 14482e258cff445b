"""The tables of coverage. Each yields its rows lazily, so a page costs little and a download has them all."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Sum

from annotator.models import Project, Tally, User
from annotator.queries.activity import progress_by_annotator, progress_by_day
from annotator.queries.batching import batches
from annotator.queries.coverage import overall_coverage, project_documents
from annotator.queries.inventories import project_entries, project_senses, ready_inventories, senses_by_id
from annotator.queries.moves import merged_senses
from annotator.queries.skipping import Word, skipped_words
from annotator.queries.tallies import project_tallies
from wsdcore.records import Outcome

ROWS_PER_QUERY = 300

Row = dict[str, Any]


@dataclass(frozen=True)
class Scope:
    project: Project
    viewer: User
    corpus: int | None = None
    upos: str | None = None

    @property
    def tallies(self) -> QuerySet[Tally]:
        wanted = {"corpus": self.corpus, "upos": self.upos}
        return project_tallies(self.project).filter(**{k: v for k, v in wanted.items() if v is not None})


def _by_corpus(scope: Scope) -> Iterator[Row]:
    rows = project_documents(scope.project).order_by("corpus").values_list("corpus", "corpus__name")
    counts = rows.annotate(Sum("word_count"), Sum("tagged_count"), Sum("done_count"))
    return (dict(zip(("id", "corpus", "words", "tagged", "done"), row, strict=True)) for row in counts)


def _by_document(scope: Scope) -> Iterator[Row]:
    documents = project_documents(scope.project).filter(Q() if scope.corpus is None else Q(corpus=scope.corpus))
    rows = documents.values_list("id", "name", "corpus__name", "word_count", "tagged_count", "done_count").iterator()
    return (dict(zip(("id", "document", "corpus", "words", "tagged", "done"), row, strict=True)) for row in rows)


def _counted(scope: Scope, field: str, name: str) -> Iterator[Row]:
    rows = scope.tallies.values_list(field).annotate(
        total=Sum("words"),
        tagged=Sum("words", filter=Q(sense__gt=""), default=0),
        done=Sum("words", filter=Q(sense__gt="") | Q(outcome__gt=""), default=0),
    )
    ordered = rows.order_by("-total", field).iterator(ROWS_PER_QUERY)
    return (dict(zip((name, "words", "tagged", "done"), row, strict=True)) for row in ordered)


def _by_part_of_speech(scope: Scope) -> Iterator[Row]:
    return _counted(scope, "upos", "upos")


def _by_lemma(scope: Scope) -> Iterator[Row]:
    return _counted(scope, "headword", "lemma")


def _by_sense(scope: Scope) -> Iterator[Row]:
    uses = scope.tallies.exclude(sense="").values_list("sense").annotate(total=Sum("uses"))
    for run in batches(uses.order_by("-total", "sense").iterator(ROWS_PER_QUERY), ROWS_PER_QUERY):
        senses = [sense for sense, _ in run]
        glosses = _glosses(scope.project, senses)
        words = scope.tallies.filter(sense__in=senses).order_by("uses", "-headword")
        commonest = dict(words.values_list("sense", "headword"))
        for sense, total in run:
            yield {"sense": sense, "lemma": commonest.get(sense, ""), "gloss": glosses.get(sense, ""), "tags": total}


def _glosses(project: Project, senses: list[str]) -> dict[str, str]:
    return {sense.id: sense.gloss for sense in senses_by_id(project, senses).values()}


def _commonest_lemmas(tallies: QuerySet[Tally]) -> Iterator[dict[str, int]]:
    rows = tallies.values_list("headword").annotate(total=Sum("words")).order_by("-total", "headword")
    return map(dict, batches(rows.iterator(ROWS_PER_QUERY), ROWS_PER_QUERY))


def _unused_senses(scope: Scope) -> Iterator[Row]:
    """Those of the text's commonest lemmas first, and last those whose lemmas it lacks."""
    project = scope.project
    if not ready_inventories(project).exists():
        return
    used = project_tallies(project).filter(sense=OuterRef("sense"))
    unused, seen = project_entries(project).filter(~Exists(used)), set(merged_senses(project))

    def rows(entries: list[tuple[str, str]], words: dict[str, int]) -> Iterator[Row]:
        glosses = _glosses(project, [sense for _, sense in entries])
        for lemma, sense in entries:
            if sense not in seen:
                seen.add(sense)
                yield {"sense": sense, "lemma": lemma, "gloss": glosses.get(sense, ""), "words": words.get(lemma, 0)}

    for words in _commonest_lemmas(scope.tallies):
        entries = unused.filter(key__in=words).values_list("key", "sense")
        yield from rows(sorted(entries, key=lambda entry: (-words[entry[0]], entry[0])), words)
    for rest in batches(unused.values_list("key", "sense").iterator(), ROWS_PER_QUERY):
        yield from rows(rest, {})


def _unlisted_words(scope: Scope) -> Iterator[Row]:
    """Not names, words that need no tag, or forms that were tagged with a listed sense."""
    project = scope.project
    if not ready_inventories(project).exists():
        return
    unlisted = scope.tallies.exclude(outcome__in=[Outcome.NAME, Outcome.NO_TAG, Outcome.TEXT_ERROR])
    unlisted = unlisted.filter(~Exists(project_entries(project).filter(key=OuterRef("headword"))))
    for words in _commonest_lemmas(unlisted):
        listed = Exists(project_senses(project).filter(identifier=OuterRef("sense")))
        tallies = list(unlisted.filter(headword__in=words).annotate(listed=listed).values_list(*Word._fields, "listed"))
        kinds = {Word(*word) for *word, _ in tallies}
        needed = {word.headword for word in kinds - skipped_words(project, scope.viewer, kinds)}
        needed -= {headword for _, headword, _, is_listed in tallies if is_listed}
        yield from ({"lemma": lemma, "words": total} for lemma, total in words.items() if lemma in needed)


@dataclass(frozen=True)
class Breakdown:
    columns: tuple[str, ...]
    rows: Callable[[Scope], Iterator[Row]]


_DONE = ("words", "tagged", "done")

BREAKDOWNS = {
    "corpora": Breakdown(("corpus", *_DONE), _by_corpus),
    "documents": Breakdown(("document", "corpus", *_DONE), _by_document),
    "parts-of-speech": Breakdown(("upos", *_DONE), _by_part_of_speech),
    "lemmas": Breakdown(("lemma", *_DONE), _by_lemma),
    "senses": Breakdown(("sense", "lemma", "gloss", "tags"), _by_sense),
    "annotators": Breakdown(
        ("user", "tokens", "pending", "hours", "per_hour", "last_at"),
        lambda scope: iter(progress_by_annotator(scope.project)),
    ),
    "days": Breakdown(
        ("day", "gained", "done"),
        lambda scope: reversed(progress_by_day(scope.project, overall_coverage(scope.project)["done"])),
    ),
    "unused-senses": Breakdown(("sense", "lemma", "gloss", "words"), _unused_senses),
    "unlisted-words": Breakdown(("lemma", "words"), _unlisted_words),
}
