"""The default method: candidates from many origins, named evidence for each, and one ranker for all words."""

from collections import ChainMap
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

import numpy as np

from wsdcore.encoder import Text
from wsdcore.keys import lookup_key
from wsdcore.methods.arrays import Flags, Floats, Ints, firsts, numbered
from wsdcore.methods.base import Method, Ranking, State, TrainingData
from wsdcore.methods.combined.candidates import NONE, Candidates, Query
from wsdcore.methods.combined.caution import defer_to_order, leave_room
from wsdcore.methods.combined.codes import codes
from wsdcore.methods.combined.course import CHUNK_TOKENS, Course
from wsdcore.methods.combined.evidence import gather
from wsdcore.methods.combined.examples import Examples, Foundation
from wsdcore.methods.combined.memory import Memory
from wsdcore.methods.combined.network import Lessons, Network, Schedule
from wsdcore.methods.combined.reasons import explain
from wsdcore.methods.combined.records import restored, state_of
from wsdcore.methods.combined.starting import SHIPPED, load_weights
from wsdcore.methods.combined.texts import sense_texts, sentence_text
from wsdcore.methods.combined.tokens import Tokens
from wsdcore.methods.combined.vectors import Uses
from wsdcore.methods.combined.vocabulary import Analysis
from wsdcore.records import Change, Progress, Sentence, Suggestion, ignore_progress

MOST_LESSONS = 12_000
LEAST_LESSONS = 100
PASSES = 3
FORM_SHARE = 0.15
LEAST_PROBABILITY = 0.004
"""Below this, only the word's own senses are shown."""


class Combined(Method):
    description = "A learned ranker over counts, contexts, spelling, glosses and the encoder"
    uses_encoder = True

    base: Foundation
    memory: Memory
    network: Network

    def texts_to_encode(self, data: TrainingData) -> list[Text]:
        sentences = [*data.sentences, *data.background]
        return [*map(sentence_text, sentences), *sense_texts(data.inventory, sentences).values()]

    def fit(self, data: TrainingData, progress: Progress = ignore_progress) -> Self:
        self.network = load_weights(Path(self.options.starting_weights or SHIPPED))
        course = Course.of(data)
        progress(0.25)
        course = course.with_vectors(self.vectors, data.inventory)
        progress(0.4)
        chance = np.random.default_rng(0)
        if len(course.examples.token) >= LEAST_LESSONS and (parts := list(course.lessons(MOST_LESSONS, chance))):
            progress(0.8)
            lessons = Lessons.joined(parts)
            steps = PASSES * len(lessons.sizes) // Schedule.tokens + 1
            self.network = self.network.trained(lessons, Schedule(steps, rate=0.002, decay=2), chance)
        self.base, self.memory = course.base, course.memory()
        progress(1)
        return self

    def suggest(self, sentences: Sequence[Sentence], changes: Sequence[Change] = ()) -> list[Ranking]:
        return self.suggest_at(sentences, [True] * sum(len(sentence.tokens) for sentence in sentences), changes)

    def suggest_at(
        self, sentences: Sequence[Sentence], wanted: Sequence[bool], changes: Sequence[Change] = ()
    ) -> list[Ranking]:
        memory, new_senses = self._with_changes(changes)
        analysis = self._analyse(sentences)
        tokens = analysis.tokens
        lists: list[list[Suggestion]] = [[] for _ in tokens.form]
        words = np.flatnonzero(tokens.is_word & np.array(wanted, bool))
        for start in range(0, len(words), CHUNK_TOKENS):
            at = words[start : start + CHUNK_TOKENS]
            rows = Candidates.of(Query(self.base, memory, analysis, at, self._uses(sentences, tokens, at)))
            if len(rows.sense):
                self._rank(rows, new_senses, lists)
        bounds = tokens.starts.tolist()
        return [lists[start:end] for start, end in pairwise(bounds)]

    def forms_of(self, lemma: str) -> list[str]:
        key, vocabulary = lookup_key(lemma), self.base.vocabulary
        number = self.base.lexicon.by_code.senses_with(codes([key])).senses
        if len(number):
            links = vocabulary.to_lemmas.known
            forms = links.form[(links.head == number[0]) & (links.share >= FORM_SHARE)]
            irregular = self.base.lexicon.irregular.of(vocabulary.form_codes, int(number[0]))
            forms = np.union1d(forms, np.flatnonzero(irregular))
        else:
            links = vocabulary.to_forms.links([key], vocabulary.numbers(codes([key])))
            forms = links.head[links.share >= FORM_SHARE]
        return sorted({key, *(vocabulary.forms[form] for form in forms.tolist())})

    def state(self) -> State:
        return {"base": state_of(self.base), "memory": state_of(self.memory), "network": state_of(self.network)}

    def restore(self, state: Mapping[str, Any]) -> Self:
        self.base, self.memory = restored(Foundation, state["base"]), restored(Memory, state["memory"])
        self.network = restored(Network, state["network"])
        return self

    @cached_property
    def _sense_numbers(self) -> dict[str, int]:
        return numbered(self.base.senses)

    def _analyse(self, sentences: Sequence[Sentence]) -> Analysis:
        return self.base.vocabulary.analyse(Tokens.of(sentences), self.base.lexicon)

    def _uses(self, sentences: Sequence[Sentence], tokens: Tokens, at: Ints) -> Uses | None:
        return self.base.space.uses(self.vectors, sentences, tokens, at) if self.base.space else None

    def _with_changes(self, changes: Sequence[Change]) -> tuple[Memory, list[str]]:
        """The memory with these changes, and the senses that they bring, which are numbered after the fitted ones."""
        sentences = {id(change.sentence): change.sentence for change in changes}
        places = {identity: place for place, identity in enumerate(sentences)}
        tags = sorted(
            (places[id(change.sentence)], change.position, sense, weight)
            for change in changes
            for senses, weight in ((change.old, -1), (change.new, 1))
            for sense in senses
        )
        if not tags:
            return self.memory, []
        known = self._sense_numbers
        new = list(
            dict.fromkeys(sense for change in changes for sense in (*change.old, *change.new) if sense not in known)
        )
        numbers = ChainMap({sense: number for number, sense in enumerate(new, len(known))}, known)
        changed = list(sentences.values())
        analysis = self._analyse(changed)
        examples = Examples.of(tags, changed, analysis, numbers, domain=len(changed))
        uses = self._uses(changed, analysis.tokens, examples.token)
        return self.memory.changed_by(self.base, analysis, examples, uses), new

    def _rank(self, rows: Candidates, new_senses: list[str], lists: list[list[Suggestion]]) -> None:
        features = gather(rows)
        probabilities = self.network.probabilities(features, np.bincount(rows.group))
        probabilities = leave_room(rows, defer_to_order(rows, probabilities))
        order = np.lexsort((-probabilities, rows.asked))
        kept = order[_worth_showing(rows, probabilities, order[rows.starts])[order]]
        fitted = self.base.senses
        names = (fitted[n] if n < len(fitted) else new_senses[n - len(fitted)] for n in rows.sense[kept].tolist())
        suggestions = list(map(Suggestion, names, probabilities[kept].tolist(), explain(rows, features, kept)))
        starts = np.flatnonzero(firsts(rows.asked[kept])).tolist()
        tokens = rows.query.at[rows.asked[rows.starts]].tolist()
        for token, (start, end) in zip(tokens, pairwise([*starts, len(kept)]), strict=True):
            lists[token] = suggestions[start:end]


def _worth_showing(rows: Candidates, probabilities: Floats, best: Ints) -> Flags:
    """The best however unsure, all senses of its lemma, all that the file or the tags give the word, and the likely."""
    shown = (probabilities >= LEAST_PROBABILITY) | ((rows.lemma == rows.lemma[best][rows.group]) & (rows.lemma != NONE))
    for origin in ("lemma", "form", "expression"):
        shown |= rows.origins[origin].present
    shown[best] = True
    return np.asarray(shown)
