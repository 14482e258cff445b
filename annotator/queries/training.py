"""What a project's model learns from: final tags and nothing else."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from annotator.models import Project, Purpose, TextBlock
from annotator.queries.inventories import project_inventory
from annotator.queries.sentences import project_sentences, ready_corpora, stream_sentences, with_tag
from wsdcore import records
from wsdcore.methods import TrainingData


def training_data(project: Project) -> TrainingData:
    """The project as it stood at `project.log_number`, though people go on tagging while it is read."""
    sentences = {stored.id: stored.record for stored in stream_sentences(project_sentences(project))}
    later = project.changes.filter(number__gt=project.log_number).order_by("-number")
    for sentence, position, senses, outcome in later.values_list(
        "token__sentence", "token__position", "old_senses", "old_outcome"
    ):
        if sentence in sentences and position < len(sentences[sentence].tokens):
            sentences[sentence] = with_tag(sentences[sentence], position, senses, outcome)
    return with_model_only(project, sentences.values())


def with_model_only(project: Project, sentences: Iterable[records.Sentence]) -> TrainingData:
    """These sentences, with the project's raw text, background and inventory."""
    return TrainingData(
        sentences=[*sentences, *model_only_sentences(project, Purpose.RAW)],
        background=list(model_only_sentences(project, Purpose.BACKGROUND)),
        inventory=project_inventory(project),
    )


def model_only_sentences(project: Project, purpose: Purpose) -> Iterator[records.Sentence]:
    blocks = TextBlock.objects.filter(corpus__in=ready_corpora(project, purpose)).order_by("id")
    for block in blocks.values_list("sentences", flat=True).iterator(chunk_size=10):
        for name, document, rows in block:
            tokens = [_token(form, lemma, upos, expression, *senses) for form, lemma, upos, senses, expression in rows]
            yield records.Sentence(name, tuple(tokens), document)


@lru_cache(maxsize=1 << 16)
def _token(form: str, lemma: str, upos: str, expression: str, *senses: str) -> records.Token:
    """Most tokens recur, and can share one record."""
    return records.Token(form, lemma, upos, senses, None, expression)
