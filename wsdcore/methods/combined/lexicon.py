"""The inventory as arrays. Senses are numbered, and the last number stands for any sense that is not listed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import regex

from wsdcore.inventory import HYPERNYM, INSTANCE_HYPERNYM, Entry, Inventory, Sense
from wsdcore.keys import lookup_key
from wsdcore.methods.arrays import Floats, Ints, firsts, ints, numbered, spans
from wsdcore.methods.combined.codes import NOTHING, code, codes, mix
from wsdcore.methods.combined.tally import LAST_SENSE, SENSE_BITS, Tally
from wsdcore.methods.combined.tokens import stem_code

EXPRESSION_PARTS = 4
"""An expression is known by its first parts."""
MOST_RELATIONS = 12
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}\u200c\u200d]+")


def expression_codes(expressions: Sequence[Sequence[int]]) -> Ints:
    padded = [[*parts, *[NOTHING] * EXPRESSION_PARTS][:EXPRESSION_PARTS] for parts in expressions]
    return mix(*np.array(padded, np.int64).reshape(-1, EXPRESSION_PARTS).T)


def lemmas_by_sense(inventory: Inventory) -> dict[str, list[str]]:
    lemmas: dict[str, list[str]] = {}
    for entry in inventory.entries:
        lemmas.setdefault(entry.sense, []).append(entry.lemma)
    return lemmas


@dataclass(frozen=True)
class Entries:
    """By lemma, in inventory order."""

    lemma: Ints
    sense: Ints
    upos: Ints
    place: Ints
    """From 0, among the lemma's entries."""
    place_in_upos: Ints

    @classmethod
    def of(cls, by_lemma: Mapping[str, Sequence[Entry]], senses: Mapping[str, int]) -> Self:
        def rows() -> Iterator[tuple[int, ...]]:
            for lemma, entries in enumerate(by_lemma.values()):
                so_far: dict[str, int] = {}
                for place, entry in enumerate(entries):
                    so_far[entry.upos] = so_far.get(entry.upos, -1) + 1
                    yield lemma, senses[entry.sense], code(entry.upos), place, so_far[entry.upos]

        return cls(*np.array(list(rows()), np.int64).reshape(-1, 5).T.copy())

    def of_lemmas(self, lemmas: Ints) -> tuple[Ints, Ints]:
        return spans(self.lemma.searchsorted(lemmas), self.lemma.searchsorted(lemmas, "right"))

    def readings(self, lemmas: Ints) -> tuple[Ints, Ints]:
        """These lemmas' entries, and a number that those of one lemma and part of speech share."""
        rows = self.of_lemmas(lemmas)[1]
        return rows, np.unique(mix(self.lemma[rows], self.upos[rows]), return_inverse=True)[1]


@dataclass(frozen=True)
class SenseFacts:
    word_class: Ints
    """A number for the part of speech, 0 for none."""
    hypernym: Ints
    synonyms: Floats
    examples: Floats
    relations: Floats
    gloss_words: Floats

    @classmethod
    def of(cls, senses: Sequence[Sense], numbers: Mapping[str, int], lemmas: Mapping[str, list[str]]) -> Self:
        senses = [*senses, Sense("")]
        classes = numbered(["", *(sense.upos for sense in senses)])

        def hypernym(sense: Sense) -> int:
            above = (target for kind, target in sense.relations if kind in (HYPERNYM, INSTANCE_HYPERNYM))
            return numbers.get(next(above, ""), len(numbers))

        sizes = [(len(lemmas.get(s.id, ())), len(s.examples), len(s.relations), len(s.gloss.split())) for s in senses]
        word_class = ints(classes[sense.upos] for sense in senses)
        return cls(word_class, ints(map(hypernym, senses)), *np.log1p(np.array(sizes, np.float32)).T.copy())


@dataclass(frozen=True)
class Lexicon:
    lemmas: list[str]
    lemma_codes: Ints
    entries: Entries
    facts: SenseFacts
    by_code: Tally
    """From a lemma's code to its number. The next two lead to lemmas too."""
    irregular: Tally
    multiword: Tally
    descriptions: Tally
    """The stems in each sense's lemmas, gloss and examples."""
    related: Tally
    """The stems in the lemmas of related senses."""
    relations: Ints
    """Two rows: senses, and those that they are related to."""

    @classmethod
    def of(cls, inventory: Inventory, numbers: Mapping[str, int]) -> Self:
        """`numbers` numbers every sense known, whether listed or only tagged."""
        lemmas = numbered(inventory.entries_by_key)
        lemma_codes, synonyms = codes(lemmas), lemmas_by_sense(inventory)
        senses = [inventory.senses.get(sense) or Sense(sense) for sense in numbers]
        irregular = [form for form in inventory.irregular_forms if lookup_key(form.lemma) in lemmas]
        multiword = [lemma for lemma in lemmas if " " in lemma]
        names = [" ".join(synonyms.get(sense.id, ())) for sense in senses]
        relations = _relations(senses, numbers)
        return cls(
            lemmas=list(lemmas),
            lemma_codes=lemma_codes,
            entries=Entries.of(inventory.entries_by_key, numbers),
            facts=SenseFacts.of(senses, numbers, synonyms),
            by_code=Tally.count(lemma_codes, np.arange(len(lemmas))),
            irregular=Tally.count(
                codes(lookup_key(form.form) for form in irregular),
                ints(lemmas[lookup_key(form.lemma)] for form in irregular),
            ),
            multiword=Tally.count(
                expression_codes([list(map(code, lemma.split())) for lemma in multiword]),
                ints(map(lemmas.__getitem__, multiword)),
            ),
            descriptions=Tally.count(
                *_stems([" ".join([name, s.gloss, *s.examples]) for name, s in zip(names, senses, strict=True)])
            ),
            related=_related_stems(relations, names),
            relations=relations,
        )

    def listed(self, senses: Ints) -> Ints:
        """The rows of `facts` for these senses."""
        return np.minimum(senses, len(self.facts.word_class) - 1)

    def described(self) -> tuple[Ints, Ints]:
        """Each pair of a stem, numbered from 0, and a sense that it describes."""
        return firsts(self.descriptions.keys >> SENSE_BITS).cumsum() - 1, self.descriptions.keys & LAST_SENSE


def _stems(texts: Sequence[str]) -> tuple[Ints, Ints]:
    """The stem of every word, beside the number of its text."""
    chunks = [text.split() for text in texts]
    distinct = numbered(chunk for text in chunks for chunk in text)
    words = [_WORD.findall(chunk) for chunk in distinct]
    stems = ints(stem_code(lookup_key(word)) for chunk in words for word in chunk)
    ends = np.append(0, np.cumsum(ints(map(len, words))))
    used = ints(distinct[chunk] for text in chunks for chunk in text)
    owners, places = spans(ends[used], ends[used + 1])
    return stems[places], np.arange(len(texts)).repeat(ints(map(len, chunks)))[owners]


def _relations(senses: Sequence[Sense], numbers: Mapping[str, int]) -> Ints:
    targets = [[numbers[t] for _, t in sense.relations[:MOST_RELATIONS] if t in numbers] for sense in senses]
    sources = np.arange(len(senses)).repeat(ints(map(len, targets)))
    return np.array([sources, ints(target for own in targets for target in own)], np.int32)


def _related_stems(relations: Ints, names: Sequence[str]) -> Tally:
    (sources, others), (stems, named) = relations, _stems(names)
    owners, places = spans(named.searchsorted(others), named.searchsorted(others, "right"))
    return Tally.count(stems[places], sources[owners])
