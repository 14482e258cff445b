"""When to trust an inventory's order more than the ranker would, and when less."""

from dataclasses import replace

import numpy as np

from wsdcore.methods.arrays import Flags, Floats, Ints, firsts, places_in_runs
from wsdcore.methods.combined.candidates import NONE, Candidates
from wsdcore.methods.combined.lexicon import Entries

# How often an ambiguous lemma's most tagged sense is its first: at best for an independent order, and by chance.
PLAUSIBLE_AGREEMENT = 0.62
CHANCE_AGREEMENT = 0.35
LEAST_LEMMAS = 200

TAGS_TO_JUDGE_ORDER = 1000
DEFERENCE = 0.8
ORDER_EXPONENT = 0.6


def defer_to_order(rows: Candidates, probabilities: Floats) -> Floats:
    """Lean on the order among a lemma's senses if it has neither tags nor vectors, until the project has many tags.

    Little else is known of such a word, and only tags can show whether this inventory's order means anything.
    """
    query = rows.query
    doubt = 1 - float(rows.totals["any"][0]) / TAGS_TO_JUDGE_ORDER
    if doubt <= 0:
        return probabilities
    blind = (rows.entry != NONE) & (rows.reading_sum(rows.counts["any"]) == 0)
    if query.uses and query.base.space:
        glossed = query.base.space.sense_rows[query.base.lexicon.listed(rows.sense)] > 0
        blind &= rows.reading_sum(glossed & query.uses.present[rows.asked]) == 0
    place = rows.of_entry(query.base.lexicon.entries.place_in_upos)
    odds = probabilities ** (1 - DEFERENCE * doubt) * (1.0 + place) ** (-ORDER_EXPONENT * doubt)
    return np.where(blind, odds / rows.reading_sum(odds) * rows.reading_sum(probabilities), probabilities)


def honest_order(entries: Entries, tagged: Ints, known: Flags, chance: np.random.Generator) -> Entries:
    """If the order agrees too well with the senses `tagged`, reorder enough lemmas by the `known` tags alone.

    A wordnet's order is often counted from the very corpus that is learnt from. It then foretells held-out tags far
    better than it ever will new text, and the ranker would learn to trust little else.
    """
    size = max(entries.sense.max(initial=0), tagged.max(initial=0)) + 1
    counts = np.bincount(tagged, minlength=size)[entries.sense]
    used = np.flatnonzero(np.bincount(entries.lemma, counts)[entries.lemma]) if len(counts) else tagged[:0]
    lemma, upos, luck = entries.lemma[used], entries.upos[used], chance.random(len(used))
    order = np.lexsort((luck, -counts[used], upos, lemma))
    begins = firsts(lemma[order]) | firsts(upos[order])
    judged = used[order][begins & ~np.roll(begins, -1) & (counts[used][order] > 0)]
    if len(judged) < LEAST_LEMMAS or (agreement := (entries.place_in_upos[judged] == 0).mean()) <= PLAUSIBLE_AGREEMENT:
        return entries
    share = (agreement - PLAUSIBLE_AGREEMENT) / (agreement - CHANCE_AGREEMENT)
    order = np.lexsort((luck, -np.bincount(tagged[known], minlength=size)[entries.sense[used]], upos, lemma))
    reordered = chance.random(lemma.max() + 1)[lemma[order]] < share
    shift = np.zeros(len(counts), np.int64)
    shift[used[order]] = (places_in_runs(begins.cumsum()) - entries.place_in_upos[used[order]]) * reordered
    return replace(entries, place=(entries.place + shift).clip(0), place_in_upos=entries.place_in_upos + shift)
