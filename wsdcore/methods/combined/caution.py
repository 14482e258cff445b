"""Caution while there are few tags, when the ranker's weights still come from other corpora."""

import numpy as np

from wsdcore.methods.arrays import Floats
from wsdcore.methods.combined.candidates import NONE, Candidates
from wsdcore.methods.combined.order import PLAUSIBLE_WORTH

TAGS_TO_JUDGE_ORDER = 1000
MOST_LEAN = 0.8
UNKNOWN_EXPONENT = 0.75
BEST_EXPONENT = 1.5
"""Of Zipf's law over a lemma's senses, if they are in order of frequency."""
WITH_VECTORS = 0.5
"""The encoder has evidence of its own, and an estimate of the order's worth, so it defers less."""
UNMET_SHARE = 0.1
TAGS_THAT_HALVE_IT = 1000


def defer_to_order(rows: Candidates, probabilities: Floats) -> Floats:
    """Among the senses of each lemma that has no tags, shift the probabilities towards Zipf's law.

    An order by frequency is hard to beat at first, and to trust a random one costs less than to doubt a good one.
    """
    query, worth = rows.query, rows.query.memory.order
    early = 1 - float(rows.totals["any"][0]) / TAGS_TO_JUDGE_ORDER
    if early <= 0:
        return probabilities
    shown_good = (1 - worth.doubt) * max(worth.by_tags, 0) / PLAUSIBLE_WORTH
    untagged = (rows.entry != NONE) & (rows.reading_sum(rows.counts["family"]) == 0)
    lean = MOST_LEAN * early * (worth.doubt + shown_good) * untagged
    if query.uses and query.base.space:
        glossed = query.base.space.sense_rows[query.base.lexicon.listed(rows.sense)] > 0
        lean[rows.reading_sum(glossed & query.uses.present[rows.asked]) > 0] *= WITH_VECTORS * worth.doubt
    exponent = worth.doubt * UNKNOWN_EXPONENT + shown_good * BEST_EXPONENT
    zipf = (1.0 + rows.of_entry(query.base.lexicon.entries.place_in_upos)) ** -exponent
    odds = probabilities ** (1 - lean) * zipf**lean
    return np.asarray(odds / rows.reading_sum(odds) * rows.reading_sum(probabilities))


def leave_room(rows: Candidates, probabilities: Floats) -> Floats:
    """Where no inventory lists a word's senses, keep a share for those that no tag has shown yet."""
    room = UNMET_SHARE / (1 + rows.totals["any"] / TAGS_THAT_HALVE_IT)
    return np.asarray(probabilities * (1 - room * (rows.token_sum(rows.entry != NONE) == 0)))
