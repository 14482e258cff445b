"""`SIDListSet`: the senses tagged in each context and on each word."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

from scipy.sparse import csr_array

from wsdcore.keys import lookup_key
from wsdcore.methods.arrays import count_matrix, ints, matrix_state, numbered, restore_matrix, row_of
from wsdcore.methods.cbl.lists import END, START, UNKNOWN, Trigram, WordLists
from wsdcore.methods.tags import Tag, tags_in
from wsdcore.records import Sentence


def _trigram(tag: Tag) -> Trigram:
    tokens, at = tag.sentence.tokens, tag.position
    left = lookup_key(tokens[at - 1].form) if at else START
    right = lookup_key(tokens[at + 1].form) if at + 1 < len(tokens) else END
    return Trigram(left, lookup_key(tokens[at].form), right)


@dataclass(frozen=True)
class FittedTags:
    """A reading is a word with one of its senses. Readings are numbered in the order they were first tagged."""

    words: list[str]
    senses: list[str]
    by_word: csr_array
    by_context: csr_array

    @classmethod
    def collect(cls, sentences: Sequence[Sentence], lists: WordLists) -> Self:
        tags = [(_trigram(tag), tag.sense) for tag in tags_in(sentences)]
        readings: dict[tuple[str, str], int] = {}
        columns = ints(readings.setdefault((trigram.word, sense), len(readings)) for trigram, sense in tags)
        left, word, right = (ints(lists.numbers[trigram[side]] for trigram, _ in tags) for side in range(3))
        contexts = lists.codes.searchsorted(left * len(lists.words) + right)
        return cls(
            words=[word for word, _ in readings],
            senses=[sense for _, sense in readings],
            by_word=count_matrix(word, columns, (len(lists.words), len(readings))),
            by_context=count_matrix(contexts, columns, (len(lists.codes), len(readings))),
        )

    def word_senses(self) -> csr_array:
        """Whether each word was tagged with each sense."""
        senses = numbered(self.senses)
        words, readings = self.by_word.nonzero()
        columns = ints(map(senses.__getitem__, self.senses))[readings]
        return count_matrix(words, columns, (self.by_word.shape[0], len(senses)))

    def state(self) -> dict[str, Any]:
        matrices = {"by_word": matrix_state(self.by_word), "by_context": matrix_state(self.by_context)}
        return {"words": self.words, "senses": self.senses, **matrices}

    @classmethod
    def restore(cls, state: Mapping[str, Any]) -> Self:
        return cls(
            state["words"], state["senses"], restore_matrix(state["by_word"]), restore_matrix(state["by_context"])
        )


class SenseLists:
    """The fitted tags with the changes since. It remembers its answers, so it serves one call."""

    def __init__(self, fitted: FittedTags, lists: WordLists, changes: Iterable[Tag]) -> None:
        self.fitted, self.lists = fitted, lists
        self.changed_words: dict[str, Counter[str]] = defaultdict(Counter)
        self.changed_contexts: dict[tuple[str, str], Counter[tuple[str, str]]] = defaultdict(Counter)
        for tag in changes:
            left, word, right = _trigram(tag)
            self.changed_words[word][tag.sense] += tag.weight
            self.changed_contexts[left, right][word, tag.sense] += tag.weight
        self.of_word = cache(self._of_word)
        self.in_context = cache(self._in_context)
        self.listed_in = cache(lambda left, right: {sense for _, sense in self.in_context(left, right)})

    def _of_word(self, word: str) -> Counter[str]:
        """`ProbTestSIDList`: the word's senses with their counts."""
        counts: Counter[str] = Counter()
        if word in self.lists.numbers:
            readings, times = row_of(self.fitted.by_word, self.lists.numbers[word])
            counts.update({self.fitted.senses[r]: n for r, n in zip(readings.tolist(), times.tolist(), strict=True)})
        return counts + self.changed_words[word] if word in self.changed_words else counts

    def _in_context(self, left: str, right: str) -> Counter[tuple[str, str]]:
        """The context based sense list, as counts of word and sense."""
        counts: Counter[tuple[str, str]] = Counter()
        if (context := self.lists.context(left, right)) != UNKNOWN:
            readings, times = row_of(self.fitted.by_context, context)
            for reading, count in zip(readings.tolist(), times.tolist(), strict=True):
                counts[self.fitted.words[reading], self.fitted.senses[reading]] = count
        return counts + self.changed_contexts[left, right] if (left, right) in self.changed_contexts else counts
