"""What an inventory's order is worth. One lists the commonest sense first, and another lists senses at random.

The worth is how often the first of several senses is the right one: 0 if by chance, and 1 if always.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from wsdcore.methods.arrays import Floats, Ints, best_of_each, firsts, places_in_runs
from wsdcore.methods.combined.examples import Examples, Foundation
from wsdcore.methods.combined.lexicon import Entries, Lexicon
from wsdcore.methods.combined.tally import Tally
from wsdcore.methods.combined.vectors import WORD_MEAN, Space, unpack
from wsdcore.methods.combined.vocabulary import Analysis

PLAUSIBLE_WORTH = 0.45
"""The most that an order is worth on text that it was not counted from."""
LEAST_LEMMAS = 200
HALF_SURE = 25
"""With this many ambiguous lemmas behind it, an estimate counts half."""
MOST_ENCODED_LEMMAS = 2000


@dataclass(frozen=True)
class Worth:
    by_tags: float
    doubt: float
    """From 1 with no tags towards 0."""
    by_encoder: float
    """As if each word of the text had the sense whose gloss is nearest to it."""

    @classmethod
    def of(cls, base: Foundation, tags: Floats) -> Self:
        worth, lemmas = _worth(base.lexicon.entries, tags)
        guessed = _worth(base.lexicon.entries, _nearest_glosses(base.lexicon, base.space))[0] if base.space else 0
        return cls(min(worth, PLAUSIBLE_WORTH), HALF_SURE / (lemmas + HALF_SURE), guessed)


def tags_by_entry(lexicon: Lexicon, analysis: Analysis, examples: Examples) -> Floats:
    tagged = Tally.count(analysis.family(examples.token), examples.sense)
    return tagged.of(lexicon.lemma_codes[lexicon.entries.lemma], lexicon.entries.sense)


def _worth(entries: Entries, counts: Floats) -> tuple[float, int]:
    """By a count for each entry, and the number of lemmas that it rests on. Each lemma counts once."""
    rows, reading = entries.readings(np.unique(entries.lemma[counts > 0]))
    totals, sizes = np.bincount(reading, counts[rows]), np.bincount(reading)
    first = np.bincount(reading, counts[rows] * (entries.place_in_upos[rows] == 0))
    judged = (totals > 0) & (sizes > 1)
    chance = 1 / sizes[judged]
    gain = (first[judged] / totals[judged] - chance).sum() / ((1 - chance).sum() + 1)
    return float(gain), int(judged.sum())


def _nearest_glosses(lexicon: Lexicon, space: Space) -> Floats:
    """By entry: 1 if its gloss is the nearest to the mean vector of its lemma's uses."""
    entries, counts = lexicon.entries, np.zeros(len(lexicon.entries.sense), np.float32)
    rows, reading = entries.readings(space.among_words(lexicon.lemma_codes, MOST_ENCODED_LEMMAS))
    means = space.mean(WORD_MEAN, lexicon.lemma_codes[entries.lemma[rows]])
    nearness = np.vecdot(means, unpack(space.glosses[space.sense_rows[entries.sense[rows]]]))
    best = best_of_each(reading, nearness, 2)
    # Senses with no vector, or with the same one, tie, and a tie would go to the first.
    clear = firsts(reading[best]) & (nearness[best] != np.roll(nearness[best], -1))
    counts[rows[best[clear]]] = 1
    return counts


def reordered(entries: Entries, counts: Floats, lemmas: Ints, chance: np.random.Generator) -> Entries:
    """With these lemmas' entries in order of their counts, and otherwise at random."""
    rows, reading = entries.readings(lemmas)
    order = np.lexsort((chance.random(len(rows)), -counts[rows], reading))
    shift = np.zeros(len(counts), np.int64)
    shift[rows[order]] = places_in_runs(reading[order]) - entries.place_in_upos[rows[order]]
    return replace(entries, place=(entries.place + shift).clip(0), place_in_upos=entries.place_in_upos + shift)


def honest_order(entries: Entries, tags: Floats, known: Floats, chance: np.random.Generator) -> Entries:
    """If the order agrees too well with the `tags`, reorder enough lemmas by those of them that are `known`.

    A wordnet's order is often counted from the very corpus that is learnt from. It then foretells held-out tags far
    better than it ever will new text, and the ranker would learn to trust little else.
    """
    worth, judged = _worth(entries, tags)
    if judged < LEAST_LEMMAS or worth <= PLAUSIBLE_WORTH:
        return entries
    lemmas = np.unique(entries.lemma[tags > 0])
    return reordered(entries, known, lemmas[chance.random(len(lemmas)) > PLAUSIBLE_WORTH / worth], chance)
