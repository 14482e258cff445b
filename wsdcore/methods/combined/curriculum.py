"""What the starting weights are fitted on: each corpus in every state that a project may be in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from wsdcore.encoder.store import VectorStore
from wsdcore.errors import WsdError
from wsdcore.methods.base import TrainingData
from wsdcore.methods.combined.course import Chance, Course
from wsdcore.methods.combined.network import Lessons, Network, Schedule
from wsdcore.methods.combined.order import reordered
from wsdcore.records import Sentence, Token

BUDGETS = (0, 4, 20, 60, 200, 600)
EARLY_TOKENS = 500
FULL_TOKENS = 10_000
WITHOUT_VECTORS = 0.45
PASSES = 3
RATE = 0.004
DECAY = 0.3


def states_of(data: TrainingData) -> Iterator[TrainingData]:
    """With lemmas, with no lemmas, and with no inventory either."""
    listed = replace(data, sentences=list(map(_with_expressions, data.sentences)))
    if data.inventory.entries:
        if any(token.lemma for sentence in data.sentences for token in sentence.tokens):
            yield listed
        yield replace(listed, sentences=list(map(without_lemmas, listed.sentences)))
    yield TrainingData(list(map(without_lemmas, data.sentences)))


def lessons_from(data: TrainingData, store: VectorStore | None, chance: Chance) -> Iterator[Lessons]:
    """With all of its tags, and with few or none."""
    course = Course.of(data).with_vectors(store, data.inventory)
    yield from course.lessons(FULL_TOKENS, chance, WITHOUT_VECTORS)
    for budget in BUDGETS:
        for each in (course, _with_other_order(course, chance), _with_other_order(course, chance)):
            yield from each.early_lessons(budget, EARLY_TOKENS, chance, WITHOUT_VECTORS)


def fit_starting_weights(parts: Sequence[Lessons], chance: Chance) -> Network:
    if not parts:
        raise WsdError("These corpora have too few tags to learn from.")
    lessons = Lessons.joined(parts)
    lessons = replace(lessons, weights=np.ones(len(lessons.sizes)))
    steps = PASSES * len(lessons.sizes) // Schedule.tokens + 1
    return Network.untrained(lessons, chance).trained(lessons, Schedule(steps, RATE, decay=DECAY), chance)


def _with_other_order(course: Course, chance: Chance) -> Course:
    """Some of the lemmas shuffled, or some sorted by their tags, since inventories are ordered in every way."""
    entries, lemmas, share = course.base.lexicon.entries, len(course.base.lexicon.lemmas), chance.uniform(-1, 0.6)
    some = np.flatnonzero(chance.random(lemmas) < abs(share))
    return course.with_order(reordered(entries, course.tags_by_entry * (share > 0), some, chance))


def without_lemmas(sentence: Sentence) -> Sentence:
    return replace(sentence, tokens=tuple(token._replace(lemma="", upos="") for token in sentence.tokens))


def _with_expressions(sentence: Sentence) -> Sentence:
    """Corpora that write an expression as one token show what one looks like in running text, once it is split."""

    def parts(number: int, token: Token) -> list[Token]:
        forms, lemmas = (text.replace("_", " ").split() for text in (token.form, token.lemma))
        if not token.senses or not 1 < len(forms) == len(lemmas):
            return [token]
        return [
            token._replace(form=f, lemma=lemma, expression=f"\t{number}")
            for f, lemma in zip(forms, lemmas, strict=True)
        ]

    return replace(sentence, tokens=tuple(part for n, token in enumerate(sentence.tokens) for part in parts(n, token)))
