"""What the tags say in the encoder's terms: each sense's uses, and how uses go with descriptions across all words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from wsdcore.methods.arrays import Floats, Ints, sum_rows
from wsdcore.methods.combined.centroids import Centroids, CurrentCentroids
from wsdcore.methods.combined.examples import Examples
from wsdcore.methods.combined.lexicon import Entries
from wsdcore.methods.combined.vectors import Packed, Space, Uses, ridge, unit, unpack

GLOSS_MAP_PENALTY = 5
MOST_CONTRASTED_LEMMAS = 2000


@dataclass(frozen=True)
class GlossMaps:
    """Each leads to a description, which is a sense's lemma and gloss vectors side by side."""

    of_words: Floats
    of_surroundings: Floats
    contrast: Floats
    """From a word, to how its sense's description differs from those of its lemma's other senses."""
    favoured: Floats
    """How the description of a chosen sense differs from them, whatever the word."""

    def views(self, words: Floats, surroundings: Floats) -> dict[str, Floats]:
        return {
            "mapped_word": unit(words @ self.of_words),
            "mapped_surroundings": unit(surroundings @ self.of_surroundings),
            "contrast": unit(words @ self.contrast),
            "favoured": self.favoured.repeat(len(words), axis=0),
        }


@dataclass(frozen=True)
class Meanings:
    words: CurrentCentroids
    surroundings: CurrentCentroids
    maps: GlossMaps | None = None

    @classmethod
    def of(cls, space: Space, entries: Entries, tags: Floats, examples: Examples, uses: Uses) -> Self:
        """`tags` has the count of each entry."""
        words, surroundings = (Centroids.of(*part) for part in _tagged_uses(examples, uses))
        meanings = cls(CurrentCentroids(words), CurrentCentroids(surroundings))
        if not space.sense_rows[words.senses].any():
            return meanings
        counts = np.bincount(examples.sense[examples.alone & uses.present])[words.senses].astype(np.float32)
        maps = *_regressions(space, words, surroundings, counts), *_contrasts(space, entries, tags, words)
        return replace(meanings, maps=GlossMaps(*map(np.ascontiguousarray, maps)))

    def changed_by(self, examples: Examples, uses: Uses) -> Self:
        words, around = _tagged_uses(examples, uses)
        return replace(self, words=self.words.changed_by(*words), surroundings=self.surroundings.changed_by(*around))


def _tagged_uses(examples: Examples, uses: Uses) -> Iterator[tuple[Ints, Packed, Floats]]:
    """Senses, vectors and weights: of the words, and then of their surroundings."""
    usable = examples.alone & uses.present
    for vectors in (uses.word, uses.surroundings):
        yield examples.sense[usable], vectors[usable], examples.weight[usable]


def _regressions(space: Space, words: Centroids, surroundings: Centroids, counts: Floats) -> tuple[Floats, Floats]:
    """Ridge regression from a sense's description to the mean of its uses, and of their surroundings."""
    glossed = np.flatnonzero(space.sense_rows[words.senses])
    counts = counts[glossed, None]
    # A sense weighs as the root of its count, so that a few frequent ones do not take the map for themselves.
    inputs = space.described(words.senses[glossed]) * counts**0.25
    outputs = np.hstack([words.sums(glossed), surroundings.sums(glossed)]) * counts**-0.75
    weights = ridge(inputs, outputs, GLOSS_MAP_PENALTY)
    return weights[: space.width], weights[space.width :]


def _contrasts(space: Space, entries: Entries, tags: Floats, words: Centroids) -> tuple[Floats, Floats]:
    """Bilinear regression within each of the most tagged ambiguous lemmas, which weighs as the root of its count."""
    by_lemma = np.bincount(entries.lemma, tags) * (np.bincount(entries.lemma) > 1)
    lemmas = np.argsort(-by_lemma, kind="stable")[:MOST_CONTRASTED_LEMMAS]
    rows, reading = entries.readings(lemmas[by_lemma[lemmas] > 0])
    totals, sizes = (np.bincount(reading, each)[reading].astype(np.float32) for each in (tags[rows], None))
    described = space.described(entries.sense[rows])
    described -= sum_rows(reading, described, reading.max(initial=0) + 1, 1 / sizes)[reading]
    places = words.rows(entries.sense[rows])
    chosen = np.flatnonzero((tags[rows] > 0) & (places >= 0))
    weights = (tags[rows][chosen] / np.sqrt(totals[chosen]))[:, None]
    uses = unpack(words.directions[places[chosen]])
    by_use = _evened(uses * weights**0.5, (uses * weights).T @ described[chosen])
    wanted = np.vstack([by_use, weights.T @ described[chosen]])
    found = _evened(described * np.sqrt(np.sqrt(totals) / sizes)[:, None], wanted.T).T
    return found[:-1], unit(found[-1:])


def _evened(sample: Floats, values: Floats) -> Floats:
    """The values with the sample's strongest directions damped, as ridge regression does."""
    gram = sample.T @ sample
    return np.linalg.solve(gram + (gram.trace() / len(gram) + 1e-6) * np.eye(len(gram), dtype=np.float32), values)
