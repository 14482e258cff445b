"""A campaign replayed: the corpus is tagged in order while the method learns as it does in the application."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wsdcore.evaluation.experiments import Create
from wsdcore.evaluation.measures import Judgement, judge
from wsdcore.methods import TrainingData
from wsdcore.methods.tags import own_senses, sense_flags, without_tags
from wsdcore.records import Change, Progress, Sentence, ignore_progress

# A retrain comes once this many tags are new, or a tenth of all so far, which bounds the replay's cost.
RETRAIN_TAGS = 200
RETRAIN_GROWTH = 0.1


@dataclass(frozen=True)
class Replay:
    words: int
    corrections: float
    """Per 100 words: the first suggestion was wrong or missing."""
    searches: float
    """Per 100 words: the right sense was not in the list at all."""
    last_quarter: float
    """Corrections per 100 words in the last quarter of the campaign."""


def replay(
    create: Create, corpus: Sequence[Sentence], data: TrainingData, progress: Progress = ignore_progress
) -> Replay:
    """Each sentence is ranked from the last retrain and the tags of the sentences since."""
    hidden = list(map(without_tags, corpus))
    judgements: list[Judgement] = []
    changes: list[Change] = []
    model = None
    for number, sentence in enumerate(corpus):
        places = [place for place, token in enumerate(sentence.tokens) if own_senses(token)]
        if not places:
            continue
        if model is None or len(changes) >= max(RETRAIN_TAGS, RETRAIN_GROWTH * len(judgements)):
            model = create().fit(replace(data, sentences=[*data.sentences, *corpus[:number], *hidden[number:]]))
            changes = []
            progress(number / len(corpus))
        (ranking,) = model.suggest_at([hidden[number]], sense_flags([sentence]), changes)
        judgements += [judge(ranking[place], sentence.tokens[place].senses) for place in places]
        changes += [Change(sentence, place, (), sentence.tokens[place].senses) for place in places]
    progress(1)
    wrong = [judgement.rank != 1 for judgement in judgements]
    absent = [judgement.rank is None for judgement in judgements]
    return Replay(len(wrong), _per_hundred(wrong), _per_hundred(absent), _per_hundred(wrong[len(wrong) * 3 // 4 :]))


def _per_hundred(events: Sequence[bool]) -> float:
    return 100 * sum(events) / (len(events) or 1)
