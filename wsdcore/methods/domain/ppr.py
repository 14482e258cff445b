"""Personalised PageRank, the paper's comparison: a random walk that starts again and again from a sentence's words."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, diags_array

from wsdcore.methods.arrays import Floats
from wsdcore.methods.base import Ranking
from wsdcore.methods.domain.lists import OTHER_PART_OF_SPEECH, ranked
from wsdcore.methods.domain.method import GraphMethod
from wsdcore.methods.domain.words import Reading
from wsdcore.records import Change, Suggestion, Token

DAMPING = 0.85
STEPS = 30
WALKS_AT_ONCE = 16


class PersonalisedPageRank(GraphMethod):
    description = "Personalised PageRank from the sentence's words. Needs relations, and no tags"
    learns = False

    def rank(self, contexts: Sequence[Sequence[Token]], changes: Sequence[Change]) -> list[Ranking]:
        rankings: list[Ranking] = []
        for start in range(0, len(contexts), WALKS_AT_ONCE):
            batch = [list(map(self.dictionary.read, tokens)) for tokens in contexts[start : start + WALKS_AT_ONCE]]
            for readings, visits in zip(batch, self.visits(batch).T, strict=True):
                rankings.append([self._suggestions(reading, visits) for reading in readings])
        return rankings

    def visits(self, contexts: Sequence[Sequence[Reading]]) -> Floats:
        """A column for each context. Its distinct content words share the restarts evenly, as do their senses."""
        visits = np.zeros((len(self.graph.depths), len(contexts)), np.float32)
        for column, readings in enumerate(contexts):
            words = [reading for reading in dict.fromkeys(readings) if reading.is_content and reading.senses]
            for word in words:
                visits[self.graph.nodes(word.senses), column] += 1 / len(word.senses) / len(words)
        starts = visits.nonzero()
        restarts = (1 - DAMPING) * visits[starts]
        for _ in range(STEPS):
            visits = self._moves @ visits
            visits[starts] += restarts
        return visits

    @cached_property
    def _moves(self) -> csr_array:
        degrees = np.maximum(np.diff(self.graph.links.indptr), 1)
        return csr_array(self.graph.links @ diags_array((DAMPING / degrees).astype(np.float32)))

    def _suggestions(self, reading: Reading, visits: Floats) -> list[Suggestion]:
        scores = visits[self.graph.nodes(reading.senses)].tolist()
        total = sum(scores)
        reasons = [
            f"has {score / total:.0%} of the word's PageRank from this sentence"
            if score
            else f"sense {place} in the inventory"
            for place, score in enumerate(scores, 1)
        ]
        return ranked(reading.senses, scores, reasons, [(sense, OTHER_PART_OF_SPEECH) for sense in reading.others])
