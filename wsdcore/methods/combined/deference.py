"""Leaning on the inventory's order while there are few tags.

An order by frequency is hard to beat at first, and to trust a random one costs less than to doubt a good one.
"""

import numpy as np

from wsdcore.methods.arrays import Floats
from wsdcore.methods.combined.candidates import NONE, Candidates

TAGS_TO_JUDGE_ORDER = 1000
DAMPING = 0.65
ORDER_EXPONENT = 0.6
WITH_VECTORS = 0.4
"""The encoder has evidence of its own, and an estimate of the order's worth, so it defers less."""


def defer_to_order(rows: Candidates, probabilities: Floats) -> Floats:
    """Shift the probabilities among the senses of each lemma that has no tags towards its first."""
    query = rows.query
    doubt = 1 - float(rows.totals["any"][0]) / TAGS_TO_JUDGE_ORDER
    if doubt <= 0:
        return probabilities
    lean = doubt * ((rows.entry != NONE) & (rows.reading_sum(rows.counts["family"]) == 0))
    if query.uses and query.base.space:
        glossed = query.base.space.sense_rows[query.base.lexicon.listed(rows.sense)] > 0
        lean[rows.reading_sum(glossed & query.uses.present[rows.asked]) > 0] *= WITH_VECTORS * query.memory.order.doubt
    place = rows.of_entry(query.base.lexicon.entries.place_in_upos)
    odds = probabilities ** (1 - DAMPING * lean) * (1.0 + place) ** (-ORDER_EXPONENT * lean)
    return np.asarray(odds / rows.reading_sum(odds) * rows.reading_sum(probabilities))
