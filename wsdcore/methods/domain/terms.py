"""The terms of equation (1) that come from text. `graph` has the two that come from the wordnet."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from wsdcore.methods.arrays import Floats, Ints, count_matrix, incidence, ints
from wsdcore.methods.domain.graph import Graph
from wsdcore.methods.domain.words import Dictionary, Reading
from wsdcore.methods.tags import Tag
from wsdcore.records import Sentence, Token

Counts = Mapping[str, Mapping[str, int]]
"""By lemma, how often it was tagged with each sense."""

STEP_WEIGHT = 0.5
UNSEEN_TOGETHER, UNSEEN_SENTENCES = 1, 100


def count_senses(tags: Iterable[Tag], dictionary: Dictionary) -> Counts:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for tag in tags:
        counts[dictionary.lemma_of(tag.token)][tag.sense] += tag.weight
    return dict(counts)


def sense_shares(counts: Sequence[int], prior: Floats) -> Floats:
    """V, or P(sense | word). The prior is worth one tag, so that the context can still raise a sense never tagged."""
    return np.asarray((np.array(counts) + prior) / (sum(counts) + 1))


def sense_weights(census: Mapping[Reading, int]) -> dict[str, float]:
    """How much of the domain each sense may be. A word's occurrences are split evenly among its senses."""
    weights: defaultdict[str, float] = defaultdict(float)
    for reading, count in census.items():
        for sense in reading.senses:
            weights[sense] += count / len(reading.senses)
    return weights


def belongingness(graph: Graph, census: Mapping[Reading, int]) -> Floats:
    """θ of every sense: the share of the domain under it and under each hypernym, each step up weighing half."""
    weights = sense_weights(census)
    mass = np.bincount(graph.nodes(list(weights)), list(weights.values()), len(graph.depths))
    above = graph.ancestors
    under = (incidence(above).T @ mass + 1) / (mass.sum() + 1)
    nearness = csr_array((STEP_WEIGHT ** above.data.astype(float), above.indices, above.indptr), shape=above.shape)
    return np.asarray(nearness @ under / nearness.sum(axis=1), np.float32)


def sentences_by_sense(graph: Graph, dictionary: Dictionary, sentences: Sequence[Sentence]) -> csr_array:
    """Where each sense is known to occur, by a tag or by a monosemous word."""

    @cache
    def only_sense(form: str, lemma: str, upos: str) -> tuple[str, ...]:
        reading = dictionary.read(Token(form, lemma, upos))
        return reading.senses if reading.is_content and len(reading.senses) == 1 else ()

    known = [
        [sense for token in s.tokens if not token.outcome for sense in token.senses or only_sense(*token[:3])]
        for s in sentences
    ]
    rows = graph.nodes([sense for senses in known for sense in senses])
    columns = np.arange(len(known)).repeat(ints(map(len, known)))
    return incidence(count_matrix(rows, columns, (len(graph.depths), len(known))))


def cooccurrence(occurrences: csr_array, nodes: Ints) -> Floats:
    """Between each two: the smoothed share of the sentences with either sense that have both."""
    rows = occurrences[nodes]
    both = (rows @ rows.T).toarray()
    either = both.diagonal()[:, None] + both.diagonal() - both
    return np.asarray((both + UNSEEN_TOGETHER) / (either + UNSEEN_SENTENCES))
