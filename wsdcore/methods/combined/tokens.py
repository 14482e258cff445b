"""Sentences as columns of codes, with a row for each token."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

import numpy as np

from wsdcore.keys import is_word, lookup_key
from wsdcore.methods.arrays import Flags, Ints, ints, numbered
from wsdcore.methods.combined.codes import NOTHING, code, codes
from wsdcore.records import Sentence

STEM_LETTERS = 4
_DIGIT = re.compile(r"\d")
EDGE = code("\tedge")
"""What lies beyond either end of a sentence."""


def stem_code(key: str) -> int:
    return code(_DIGIT.sub("0", key[:STEM_LETTERS]))


@lru_cache(maxsize=1 << 16)
def _describe(form: str) -> tuple[int, ...]:
    key = lookup_key(form)
    return code(key), stem_code(key), code(key[-2:]), code(key[-3:]), form[:1].isupper(), is_word(form)


@dataclass(frozen=True)
class Tokens:
    keys: list[str]
    """The distinct look-up keys."""
    key: Ints
    """A place in `keys`."""
    form: Ints
    stem: Ints
    ending: Ints
    long_ending: Ints
    capital: Ints
    is_word: Flags
    lemma: Ints
    upos: Ints
    sentence: Ints
    starts: Ints
    """Each sentence's first token, and then the number of tokens."""
    documents: Ints
    """Each sentence's document."""

    @classmethod
    def of(cls, sentences: Sequence[Sentence]) -> Self:
        tokens = [token for sentence in sentences for token in sentence.tokens]
        forms = numbered(token.form for token in tokens)
        keys = numbered(map(lookup_key, forms))
        distinct = ints(forms[token.form] for token in tokens)
        described = np.array(list(map(_describe, forms)), np.int64).reshape(-1, 6)
        form, stem, ending, long_ending, capital, word = described.T[:, distinct]
        lengths = ints(len(sentence.tokens) for sentence in sentences)
        return cls(
            keys=list(keys),
            key=ints(keys[lookup_key(form)] for form in forms)[distinct],
            form=form,
            stem=stem,
            ending=ending,
            long_ending=long_ending,
            capital=capital,
            is_word=word.astype(bool),
            lemma=codes(token.lemma and lookup_key(token.lemma) for token in tokens),
            upos=codes(token.upos for token in tokens),
            sentence=np.arange(len(lengths)).repeat(lengths),
            starts=np.append(0, lengths.cumsum()),
            documents=codes(sentence.document for sentence in sentences),
        )

    def around(self, at: Ints, offsets: Ints) -> tuple[Ints, Flags]:
        """For each token the tokens at these offsets, and whether they are in its sentence."""
        places = at[:, None] + offsets
        sentence = self.sentence[at][:, None]
        inside = (places >= self.starts[sentence]) & (places < self.starts[sentence + 1])
        return np.where(inside, places, at[:, None]), inside

    def without_analysis(self, sentences: Flags) -> Self:
        """As if these sentences had come with no lemmas and no parts of speech."""
        hidden = sentences[self.sentence]
        return replace(self, lemma=np.where(hidden, NOTHING, self.lemma), upos=np.where(hidden, NOTHING, self.upos))
