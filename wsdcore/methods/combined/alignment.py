"""How uses go with descriptions, learnt with no tags: a word's uses lie near the descriptions of its lemma's senses."""

import numpy as np

from wsdcore.methods.arrays import Floats, sum_by, sum_rows
from wsdcore.methods.combined.lexicon import Lexicon
from wsdcore.methods.combined.vectors import WORD_MEAN, Space, ridge, unit

LEAST_LEMMAS = 300
"""With fewer, a word is better compared with a description as it is."""
MOST_LEMMAS = 5000
PENALTY = 40
ROUNDS = 2
SHARPNESS = 20


def align(lexicon: Lexicon, space: Space) -> Floats:
    """A map from a word to a description. Each round weighs a lemma's senses by how well they fitted in the last."""
    lemmas = space.among_words(lexicon.lemma_codes, MOST_LEMMAS)
    if len(lemmas) < LEAST_LEMMAS:
        return np.tile(np.eye(space.width, dtype=np.float32), 2)
    owners, entries = lexicon.entries.of_lemmas(lemmas)
    uses = space.mean(WORD_MEAN, lexicon.lemma_codes[lemmas])
    described = space.described(lexicon.entries.sense[entries])
    # The fewer senses a lemma has, the surer it is which one its uses show.
    trust = np.bincount(owners).astype(np.float32)[:, None] ** -0.5
    alignment = np.zeros((space.width, 2 * space.width), np.float32)
    for _ in range(ROUNDS):
        fit = np.exp(SHARPNESS * np.vecdot(unit(uses @ alignment)[owners], described))
        mixed = sum_rows(owners, described, len(lemmas), fit / sum_by(owners, fit)[owners])
        alignment = ridge(mixed * trust, uses * trust, PENALTY)
    return alignment
