"""Likely mistakes: tags that a model trained without them confidently contradicts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from wsdcore.errors import WsdError
from wsdcore.evaluation import Create
from wsdcore.methods import TrainingData
from wsdcore.methods.tags import is_tagged, own_senses, sense_flags, without_tags
from wsdcore.records import Progress, Suggestion, ignore_progress

FOLDS = 5
LEAST_CONFIDENCE = 0.5


class Doubt(NamedTuple):
    sentence: int
    """An index into the data's sentences."""
    position: int
    suggestion: Suggestion
    tag_probability: float

    @property
    def margin(self) -> float:
        return self.suggestion.probability - self.tag_probability


def likely_mistakes(create: Create, data: TrainingData, progress: Progress = ignore_progress) -> list[Doubt]:
    """The likeliest first. Sentences take turns in the folds, so a tag is judged knowing most of its document's."""
    tagged = [number for number, sentence in enumerate(data.sentences) if is_tagged(sentence)]
    if len(tagged) < FOLDS:
        raise WsdError(f"This needs at least {FOLDS} tagged sentences, and there are {len(tagged)}.")
    doubts: list[Doubt] = []
    for fold in range(FOLDS):
        doubts += _doubts(create, data, tagged[fold::FOLDS])
        progress((fold + 1) / FOLDS)
    return sorted(doubts, key=lambda doubt: (-doubt.margin, doubt.sentence, doubt.position))


def _doubts(create: Create, data: TrainingData, held_out: Sequence[int]) -> Iterator[Doubt]:
    sentences = list(data.sentences)
    for number in held_out:
        sentences[number] = without_tags(sentences[number])
    model = create().fit(replace(data, sentences=sentences))
    wanted = sense_flags(data.sentences[number] for number in held_out)
    rankings = model.suggest_at([sentences[number] for number in held_out], wanted)
    for number, ranking in zip(held_out, rankings, strict=True):
        for position, (token, ranked) in enumerate(zip(data.sentences[number].tokens, ranking, strict=True)):
            senses = own_senses(token)
            if senses and ranked and ranked[0].sense not in senses and ranked[0].probability >= LEAST_CONFIDENCE:
                yield Doubt(number, position, ranked[0], sum(s.probability for s in ranked if s.sense in senses))
