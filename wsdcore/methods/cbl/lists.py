"""The context based word lists of section 3, as sparse matrices of words by contexts."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from wsdcore.keys import lookup_key
from wsdcore.methods.arrays import (
    Ints,
    count_matrix,
    incidence,
    ints,
    look_up,
    matrix_state,
    numbered,
    restore_matrix,
    row_of,
)
from wsdcore.records import Sentence

# No look-up key holds a tab.
START, END = "\tstart", "\tend"
UNKNOWN = -1


class Trigram(NamedTuple):
    left: str
    word: str
    right: str


def trigrams(sentence: Sentence) -> list[Trigram]:
    keys = [START, *(lookup_key(token.form) for token in sentence.tokens), END]
    return list(map(Trigram, keys, keys[1:], keys[2:]))


class WordLists:
    """`MWordTaggedListSet` or `MWordUntaggedListSet`. Words and contexts are numbered in alphabetical order."""

    def __init__(self, words: list[str], lefts: Ints, rights: Ints, instances: csr_array) -> None:
        self.words, self.numbers = words, numbered(words)
        self.lefts, self.rights = lefts, rights
        self.codes = lefts * len(words) + rights
        self.instances = instances
        """How often each word stands in each context."""

    @classmethod
    def collect(cls, sentences: Sequence[Sentence]) -> Self:
        keys = [key for sentence in sentences for key in (START, *(lookup_key(t.form) for t in sentence.tokens), END)]
        numbers = numbered(sorted({START, END, *keys}))
        text = ints(map(numbers.__getitem__, keys))
        places = np.flatnonzero((text != numbers[START]) & (text != numbers[END]))
        codes, contexts = np.unique(text[places - 1] * len(numbers) + text[places + 1], return_inverse=True)
        instances = count_matrix(text[places], contexts, (len(numbers), len(codes)))
        return cls(list(numbers), codes // len(numbers), codes % len(numbers), instances)

    @cached_property
    def incidence(self) -> csr_array:
        return incidence(self.instances)

    @cached_property
    def by_context(self) -> csr_array:
        return self.instances.T.tocsr()

    @cached_property
    def incidence_by_context(self) -> csr_array:
        return incidence(self.by_context)

    def context(self, left: str, right: str) -> int:
        if left not in self.numbers or right not in self.numbers:
            return UNKNOWN
        code = self.numbers[left] * len(self.words) + self.numbers[right]
        place = int(self.codes.searchsorted(code))
        return place if place < len(self.codes) and self.codes[place] == code else UNKNOWN

    def neighbours(self, context: int) -> tuple[str, str]:
        return self.words[self.lefts[context]], self.words[self.rights[context]]

    def contexts_of(self, word: str) -> Ints:
        return row_of(self.instances, self.numbers[word])[0] if word in self.numbers else ints(())

    def word_list(self, context: int) -> dict[str, int]:
        """The words that stand in a context, each with its number of instances."""
        if context == UNKNOWN:
            return {}
        words, counts = row_of(self.by_context, context)
        return dict(zip(map(self.words.__getitem__, words.tolist()), counts.tolist(), strict=True))

    def state(self) -> dict[str, Any]:
        return {"words": self.words, "lefts": self.lefts, "rights": self.rights, "lists": matrix_state(self.instances)}

    @classmethod
    def restore(cls, state: Mapping[str, Any]) -> Self:
        return cls(state["words"], state["lefts"], state["rights"], restore_matrix(state["lists"]))


class ExtendedContexts:
    """Extended context lists, for the contexts of the given trigrams.

    With A the incidence matrix, a word's multiplicity in `PreListSet` or `PostListSet` is its entry in the
    neighbour's row of A·Aᵀ, and `ExtContextCount` is the product of a context's two multiplicities.
    """

    def __init__(self, lists: WordLists, trigrams: Iterable[Trigram]) -> None:
        self.lists = lists
        neighbours = (word for left, _, right in trigrams for word in (left, right))
        self.rows = numbered(word for word in neighbours if word in lists.numbers)
        self.shared = lists.incidence[ints(lists.numbers[word] for word in self.rows)] @ lists.incidence_by_context
        self.shared.sort_indices()

    def counts(self, trigram: Trigram, contexts: Ints) -> Ints:
        """`ExtContextCount` of each of `contexts`, in the list of the trigram's context."""
        if trigram.left not in self.rows or trigram.right not in self.rows:
            return np.zeros(len(contexts), np.int64)
        before = self._multiplicities(trigram.left, self.lists.lefts[contexts])
        return before * self._multiplicities(trigram.right, self.lists.rights[contexts])

    def best(self, trigram: Trigram) -> list[int]:
        """The word's contexts that have the highest `ExtContextCount`."""
        contexts = self.lists.contexts_of(trigram.word)
        counts = self.counts(trigram, contexts)
        return contexts[counts == counts.max()].tolist() if counts.any() else []

    def _multiplicities(self, neighbour: str, words: Ints) -> Ints:
        similar, counts = row_of(self.shared, self.rows[neighbour])
        if len(words) < 200:
            return look_up(similar, counts, words.astype(similar.dtype)).astype(np.int64)
        dense = np.zeros(len(self.lists.words), np.int64)
        dense[similar] = counts
        return dense[words]
