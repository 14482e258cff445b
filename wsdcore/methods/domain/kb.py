"""Knowledge-based WSD by graph pruning (section 4)."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from wsdcore.methods.arrays import Floats
from wsdcore.methods.base import Ranking, State, TrainingData
from wsdcore.methods.domain.components import largest_components
from wsdcore.methods.domain.iteration import Choice, disambiguate
from wsdcore.methods.domain.lists import OTHER_PART_OF_SPEECH
from wsdcore.methods.domain.method import GraphMethod
from wsdcore.methods.domain.words import Reading
from wsdcore.records import Change, Token


class KnowledgeBased(GraphMethod):
    description = "The senses in the parts of the wordnet that the domain fills. Needs relations, and no tags"
    learns = False

    kept: set[str]

    def learn(self, data: TrainingData) -> None:
        components = largest_components(self.graph, self.dictionary.census(data.sentences))
        self.kept = {sense for component in components for sense in component}

    def rank(self, contexts: Sequence[Sequence[Token]], changes: Sequence[Change]) -> list[Ranking]:
        return [disambiguate(tokens, self._choices(tokens), self.weights) for tokens in contexts]

    def weights(self, senses: Sequence[str]) -> Floats:
        """W of equation (1), from the two wordnet distances alone."""
        return self.graph.closeness(self.graph.nodes(senses))

    def _choices(self, tokens: Sequence[Token]) -> dict[int, Choice]:
        readings = map(self.dictionary.read, tokens)
        return {position: self._choice(reading) for position, reading in enumerate(readings) if reading.senses}

    def _choice(self, reading: Reading) -> Choice:
        inside = [sense for sense in reading.senses if sense in self.kept]
        senses = inside or reading.senses
        reasons = [
            "in one of the domain's largest components" if inside else f"sense {place} in the inventory"
            for place in range(1, len(senses) + 1)
        ]
        rest = [(sense, "outside the domain's largest components") for sense in reading.senses if sense not in senses]
        rest += [(sense, OTHER_PART_OF_SPEECH) for sense in reading.others]
        return Choice(senses, np.zeros(len(senses)), np.ones(len(senses)), reasons, rest, reading.is_content)

    def state(self) -> State:
        return super().state() | {"kept": sorted(self.kept)}

    def restore(self, state: Mapping[str, Any]) -> Self:
        self.kept = set(state["kept"])
        return super().restore(state)
