"""A project's corpora and inventory as files, and what each format would leave out of them."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any

from django.core.cache import cache
from django.db.models import F, Max, Q, QuerySet
from django.utils.translation import gettext as _

from annotator.errors import Refused
from annotator.models import Annotation, Corpus, Project, Sentence, Token
from annotator.queries.inventories import project_inventory, sense_aliases
from annotator.queries.sentences import StoredSentence, project_sentences, sentence_batches
from wsdcore import formats, records
from wsdcore.final_tags import TokenState
from wsdcore.formats import CORPUS_FORMATS, INVENTORY_FORMATS, Loss
from wsdcore.formats.analysis import with_model_tag
from wsdcore.formats.features import Feature
from wsdcore.formats.registry import FORMATS
from wsdcore.inventory import Inventory
from wsdcore.records import Outcome, Progress, ignore_progress

EXPORT_FORMATS = {
    name: format for name, format in sorted(FORMATS.items(), key=lambda item: len(item[1].lacks)) if format.write
}
MODEL_TAG_FORMATS = [name for name, format in CORPUS_FORMATS.items() if format.marks_model_tags]
_NOT_IN_FILE_NAMES = str.maketrans(dict.fromkeys('\\/:*?"<>|' + "".join(map(chr, range(32))), " "))
_REMEMBERED_SECONDS = 3600

Tagger = Callable[[list[StoredSentence]], Mapping[int, records.Suggestion]]
"""The model's senses for tokens that have no tag, by token id."""


@dataclass(frozen=True)
class Export:
    file_name: str
    media_type: str
    chunks: Iterator[bytes]


def export(
    project: Project,
    format: str,
    corpus: Corpus | None = None,
    *,
    tagger: Tagger | None = None,
    features: Counter[str] | None = None,
    progress: Progress = ignore_progress,
) -> Export:
    """The final tags of one corpus or of all, or else the inventory.

    Nothing is read until `chunks` is, and by their end any `features` have been counted.
    """
    target = EXPORT_FORMATS[format]
    if tagger and format not in MODEL_TAG_FORMATS:
        message = _("Only these formats can mark a tag as the model's: %(formats)s.")
        raise Refused(message % {"formats": ", ".join(MODEL_TAG_FORMATS)})
    if format in INVENTORY_FORMATS:
        name, chunks = f"{project.name} inventory", _inventory_chunks(project, format, features)
    else:
        sentences = _records(_sentences(project, corpus), Feature.ANSWERS not in target.lacks, tagger, progress)
        if features is not None:
            sentences = _counting(sentences, project, corpus, features)
        name, chunks = PurePath(corpus.name).stem if corpus else project.name, formats.write_corpus(sentences, format)
    stem = " ".join(name.translate(_NOT_IN_FILE_NAMES).split())[:60]
    return Export(stem + target.extension, target.media_type, chunks)


def export_losses(project: Project, format: str, corpus: Corpus | None = None) -> list[Loss]:
    """This reads every token or sense, so it is remembered until the project changes."""
    if format in INVENTORY_FORMATS:
        state: tuple[Any, ...] = ("inventory",)
    else:
        state = (corpus.id if corpus else "all", project.log_number, project.annotations.aggregate(id=Max("id"))["id"])
    key = ":".join(map(str, ("features", project.id, project.created_at.timestamp(), project.revision, *state)))
    features = cache.get_or_set(key, lambda: _features(project, format, corpus), _REMEMBERED_SECONDS)
    return formats.losses(features or {}, EXPORT_FORMATS[format].lacks)


def _features(project: Project, format: str, corpus: Corpus | None) -> Counter[str]:
    if format in INVENTORY_FORMATS:
        return formats.inventory_features(_inventory(project))
    features: Counter[str] = Counter()
    sentences = _records(_sentences(project, corpus), False, None, ignore_progress)
    deque(_counting(sentences, project, corpus, features), maxlen=0)
    return features


def _counting(
    sentences: Iterator[records.Sentence], project: Project, corpus: Corpus | None, features: Counter[str]
) -> Iterator[records.Sentence]:
    yield from formats.counting_features(sentences, features)
    answers = project.answers.filter(**{"token__corpus": corpus} if corpus else {"token__corpus__ready": True})
    features[Feature.ANSWERS] = answers.values("annotation").distinct().count()


def _inventory(project: Project) -> Inventory:
    return replace(project_inventory(project), aliases=sense_aliases(project), language=project.language)


def _inventory_chunks(project: Project, format: str, features: Counter[str] | None) -> Iterator[bytes]:
    inventory = _inventory(project)
    if features is not None:
        features.update(formats.inventory_features(inventory))
    yield from formats.write_inventory(inventory, format)


def _sentences(project: Project, corpus: Corpus | None) -> QuerySet[Sentence]:
    return project_sentences(project).filter(**{"corpus": corpus} if corpus else {})


def _records(
    sentences: QuerySet[Sentence], with_answers: bool, tagger: Tagger | None, progress: Progress
) -> Iterator[records.Sentence]:
    total, done = sentences.count(), 0
    for batch in sentence_batches(sentences):
        answers = _answers(batch) if with_answers else {}
        guesses = tagger(batch) if tagger else {}
        for stored in batch:
            record = _with_guesses(stored, guesses) if guesses else stored.record
            yield replace(record, answers=tuple(answers[stored.id])) if stored.id in answers else record
        done += len(batch)
        progress(done / max(total, done))


def _with_guesses(stored: StoredSentence, guesses: Mapping[int, records.Suggestion]) -> records.Sentence:
    pairs = zip(stored.token_ids, stored.record.tokens, strict=True)
    tokens = (with_model_tag(token, guesses[token_id]) if token_id in guesses else token for token_id, token in pairs)
    return replace(stored.record, tokens=tuple(tokens))


def _answers(batch: list[StoredSentence]) -> dict[int, list[records.Answer]]:
    """Each standing annotation, after the imported tags that it may have overruled."""
    token_ids = {stored.id: stored.token_ids for stored in batch}
    standing = Annotation.objects.filter(answers__token__sentence__in=token_ids).select_related("author").order_by("id")
    covered: dict[int, tuple[Annotation, int, list[int]]] = {}
    for row in standing.annotate(sentence_id=F("answers__token__sentence"), position=F("answers__token__position")):
        covered.setdefault(row.id, (row, row.sentence_id, []))[2].append(row.position)
    answered = {sentence for _, sentence, _ in covered.values()}
    answers = _imported_answers(list(token_ids), answered)
    for annotation, sentence, positions in covered.values():
        answers[sentence].append(_answer(annotation, positions))
    return answers


def _imported_answers(sentence_ids: list[int], answered: set[int]) -> defaultdict[int, list[records.Answer]]:
    """Elsewhere the final tags are the imported ones, and need no repeating."""
    tokens = Token.objects.filter(sentence__in=sentence_ids).exclude(imported_senses=(), imported_outcome="")
    rows = tokens.filter(Q(sentence__in=answered) | ~Q(state=TokenState.FINAL)).order_by("sentence", "position")
    answers: defaultdict[int, list[records.Answer]] = defaultdict(list)
    for sentence, position, senses, outcome in rows.values_list(
        "sentence", "position", "imported_senses", "imported_outcome"
    ):
        answers[sentence].append(records.Answer("", (position,), senses, _outcome(outcome), "imported"))
    return answers


def _answer(annotation: Annotation, positions: list[int]) -> records.Answer:
    details = {
        "adjudicates": annotation.adjudicates,
        "note": annotation.note,
        "time": annotation.created_at.isoformat(),
        "shown_snapshot": annotation.shown_snapshot,
        "shown_rank": annotation.shown_rank,
        "shown_hidden": annotation.shown_hidden,
    }
    tag = annotation.senses, _outcome(annotation.outcome)
    return records.Answer(annotation.author.username, tuple(sorted(positions)), *tag, annotation.origin, details)


def _outcome(stored: str) -> Outcome | None:
    return Outcome(stored) if stored else None
