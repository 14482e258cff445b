"""What the four methods share: a graph, a dictionary, and sentences of bounded length."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from itertools import chain, islice
from typing import Any, Self

from wsdcore.methods.base import Method, Ranking, State, TrainingData
from wsdcore.methods.domain.graph import Graph
from wsdcore.methods.domain.words import Dictionary
from wsdcore.records import Change, Progress, Sentence, Token, ignore_progress

# Work grows with the square of a context's length, so a longer sentence is taken in stretches.
LONGEST_CONTEXT = 120


class GraphMethod(Method):
    graph: Graph
    dictionary: Dictionary

    def fit(self, data: TrainingData, progress: Progress = ignore_progress) -> Self:
        self.graph = Graph.of(data.inventory)
        progress(0.3)
        self.dictionary = Dictionary.of(data.inventory, chain(data.sentences, data.background if self.learns else ()))
        progress(0.6)
        self.learn(data)
        progress(1)
        return self

    def learn(self, data: TrainingData) -> None:
        """Fit whatever the method needs besides."""

    def suggest(self, sentences: Sequence[Sentence], changes: Sequence[Change] = ()) -> list[Ranking]:
        contexts = [
            sentence.tokens[start : start + LONGEST_CONTEXT]
            for sentence in sentences
            for start in range(0, len(sentence.tokens), LONGEST_CONTEXT)
        ]
        lists = chain.from_iterable(self.rank(contexts, changes))
        return [list(islice(lists, len(sentence.tokens))) for sentence in sentences]

    @abstractmethod
    def rank(self, contexts: Sequence[Sequence[Token]], changes: Sequence[Change]) -> list[Ranking]: ...

    def forms_of(self, lemma: str) -> list[str]:
        return self.dictionary.forms_of(lemma)

    def state(self) -> State:
        return {"graph": self.graph.state(), "dictionary": self.dictionary.state()}

    def restore(self, state: Mapping[str, Any]) -> Self:
        self.graph, self.dictionary = Graph.restore(state["graph"]), Dictionary.restore(state["dictionary"])
        return self
