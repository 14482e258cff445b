"""What every method is: options in the constructor, `fit`, and suggestions that change nothing."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from wsdcore.encoder import Text
from wsdcore.encoder.store import VectorStore
from wsdcore.inventory import Inventory
from wsdcore.options import Options
from wsdcore.records import Change, Progress, Sentence, Suggestion, ignore_progress

State = dict[str, Any]
"""A fitted model as NumPy arrays, JSON values and further states."""

Ranking = list[list[Suggestion]]
"""For each token of a sentence, its suggestions, best first."""


@dataclass(frozen=True)
class TrainingData:
    sentences: Sequence[Sentence] = ()
    """All the domain's text, tagged or not, the text to be tagged included. One with no tag is raw text."""
    background: Sequence[Sentence] = ()
    """Tagged text from outside the domain."""
    inventory: Inventory = field(default_factory=Inventory)


class Method(ABC):
    description: ClassVar[str]
    """One line for the person who chooses a method."""
    learns: ClassVar[bool] = True
    """Whether tags change its suggestions."""
    uses_encoder: ClassVar[bool] = False

    def __init__(self, options: Options, vectors: VectorStore | None = None) -> None:
        self.options = options
        self.vectors = vectors
        """Read by `fit` and `suggest`, which do without whatever it lacks."""

    def texts_to_encode(self, data: TrainingData) -> list[Text]:
        """The texts whose vectors would help. It needs no fit."""
        return []

    @abstractmethod
    def fit(self, data: TrainingData, progress: Progress = ignore_progress) -> Self: ...

    @abstractmethod
    def suggest(self, sentences: Sequence[Sentence], changes: Sequence[Change] = ()) -> list[Ranking]:
        """Rank the senses of every token, counting `changes` on top of what was fitted.

        Tags on `sentences` are senses already chosen. They may inform the other tokens, never their own.
        Several threads may call this at once.
        """

    def suggest_at(
        self, sentences: Sequence[Sentence], wanted: Sequence[bool], changes: Sequence[Change] = ()
    ) -> list[Ranking]:
        """As `suggest`, with a flag for each token. A method may save time by leaving the others' lists empty."""
        return self.suggest(sentences, changes)

    @abstractmethod
    def state(self) -> State: ...

    @abstractmethod
    def restore(self, state: Mapping[str, Any]) -> Self: ...

    def forms_of(self, lemma: str) -> list[str]:
        """The look-up keys of the words that the model takes for forms of this lemma."""
        return [lemma]
