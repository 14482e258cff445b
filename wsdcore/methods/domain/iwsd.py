"""Iterative WSD (section 3) and its weakly supervised form (section 5)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array

from wsdcore.keys import is_word
from wsdcore.methods.arrays import Floats, matrix_state, restore_matrix
from wsdcore.methods.base import Ranking, State, TrainingData
from wsdcore.methods.baselines import tagged_so
from wsdcore.methods.domain import terms
from wsdcore.methods.domain.iteration import Choice, disambiguate
from wsdcore.methods.domain.lists import OTHER_PART_OF_SPEECH, zipf
from wsdcore.methods.domain.method import GraphMethod
from wsdcore.methods.domain.words import Reading
from wsdcore.methods.tags import changed_tags, tags_in
from wsdcore.records import Change, Token


class IterativeWsd(GraphMethod):
    description = "IWSD: counts and the senses of the sentence's other words. Needs relations"

    domain: terms.Counts
    general: terms.Counts
    belongingness: Floats
    occurrences: csr_array
    seeds: set[str]
    """The lemmas that go first, once they have tags in the domain."""

    def learn(self, data: TrainingData) -> None:
        census = self.dictionary.census(data.sentences)
        self.domain = terms.count_senses(tags_in(data.sentences), self.dictionary)
        self.general = terms.count_senses(tags_in(data.background), self.dictionary)
        self.belongingness = terms.belongingness(self.graph, census)
        self.occurrences = terms.sentences_by_sense(self.graph, self.dictionary, [*data.sentences, *data.background])
        self.seeds = self.choose_seeds(census)

    def choose_seeds(self, census: Mapping[Reading, int]) -> set[str]:
        return set()

    def rank(self, contexts: Sequence[Sequence[Token]], changes: Sequence[Change]) -> list[Ranking]:
        changed = terms.count_senses(changed_tags(changes), self.dictionary)
        spellings = {token[:3] for tokens in contexts for token in tokens if is_word(token.form)}
        choices = {spelling: self._choice(self.dictionary.read(Token(*spelling)), changed) for spelling in spellings}
        return [
            disambiguate(
                tokens, {p: c for p, token in enumerate(tokens) if (c := choices.get(token[:3]))}, self.weights
            )
            for tokens in contexts
        ]

    def weights(self, senses: Sequence[str]) -> Floats:
        """W of equation (1)."""
        nodes = self.graph.nodes(senses)
        return terms.cooccurrence(self.occurrences, nodes) * self.graph.closeness(nodes)

    def _choice(self, reading: Reading, changed: terms.Counts) -> Choice | None:
        lemma = reading.word.lemma
        domain = Counter(self.domain.get(lemma)) + Counter(changed.get(lemma))
        general = Counter(self.general.get(lemma))
        senses = list(dict.fromkeys([*reading.senses, *(s for s in (*domain, *general) if s not in reading.others)]))
        if not senses:
            return None
        is_seed = lemma in self.seeds and self.dictionary.may_be_noun(reading.word) and any(domain[s] for s in senses)
        counts = [domain[sense] + (0 if is_seed else general[sense]) for sense in senses]
        total, prior = sum(counts), np.array(zipf(len(senses)))
        if is_seed:
            merits = shares = terms.sense_shares(counts, terms.sense_shares([general[s] for s in senses], prior))
        elif total:
            shares = terms.sense_shares(counts, prior)
            merits = self._belongingness(senses) * shares
        else:  # The paper scores a word that was never tagged by the interaction alone.
            merits, shares = np.zeros(len(senses)), np.full(len(senses), 1 / len(senses))
        where = "in this domain" if is_seed else ""
        reasons = [
            tagged_so(count, total, where) if count else _untagged(place, len(reading.senses))
            for place, count in enumerate(counts, 1)
        ]
        rest = [(sense, OTHER_PART_OF_SPEECH) for sense in reading.others]
        return Choice(senses, merits, shares, reasons, rest, reading.is_content, is_seed)

    def _belongingness(self, senses: Sequence[str]) -> Floats:
        """A sense with no hypernym, such as one that an annotator added, belongs as much as the word's best."""
        nodes, bounds = self.graph.nodes(senses), self.graph.ancestors.indptr
        own = self.belongingness[nodes]
        return np.where(bounds[nodes + 1] - bounds[nodes] > 1, own, own.max())

    def state(self) -> State:
        return super().state() | {
            "domain": self.domain,
            "general": self.general,
            "belongingness": self.belongingness,
            "occurrences": matrix_state(self.occurrences),
            "seeds": sorted(self.seeds),
        }

    def restore(self, state: Mapping[str, Any]) -> Self:
        self.domain, self.general, self.seeds = state["domain"], state["general"], set(state["seeds"])
        self.belongingness, self.occurrences = state["belongingness"], restore_matrix(state["occurrences"])
        return super().restore(state)


def _untagged(place: int, listed: int) -> str:
    return f"sense {place} in the inventory" if place <= listed else "tagged so outside this domain"


class WeaklySupervised(IterativeWsd):
    description = "IWSD that starts from the domain's frequent nouns and their few tags. Needs relations"

    def choose_seeds(self, census: Mapping[Reading, int]) -> set[str]:
        nouns: Counter[str] = Counter()
        for reading, count in census.items():
            if len(reading.senses) != 1 and self.dictionary.may_be_noun(reading.word):
                nouns[reading.word.lemma] += count
        return {lemma for lemma, _ in nouns.most_common(self.options.frequent_nouns)}
