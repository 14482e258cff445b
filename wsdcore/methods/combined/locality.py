"""How far words keep to one sense within a document or, if there is a background, within the domain.

A word's senses there are taken to be drawn around its senses elsewhere, by a Dirichlet distribution. Its
concentration is the number of local tags that weigh as much as all the others.
"""

import numpy as np

from wsdcore.methods.arrays import Floats, Ints
from wsdcore.methods.combined.cues import CUES, cues_at
from wsdcore.methods.combined.tally import Tally
from wsdcore.methods.combined.vocabulary import Analysis

CONCENTRATIONS = 2.0 ** np.arange(-1, 9)
USUAL_CONCENTRATION = 2
MOST_TAGS = 4000


def share_elsewhere(here: Floats, all_here: Floats, overall: Floats, all_overall: Floats) -> Floats:
    """A sense's share of the word's tags that are not local."""
    return np.asarray((np.maximum(overall - here, 0) + 0.3) / (np.maximum(all_overall - all_here, 0) + 1))


def concentration(tally: Tally, analysis: Analysis, tokens: Ints, senses: Ints) -> float:
    """That under which each of these tags is best foretold by the other local ones."""
    step = len(tokens) // MOST_TAGS + 1
    cues = cues_at(analysis, tokens[::step])[[CUES.index(name) for name in ("document", "domain", "family")]]
    counts, totals = tally.of(cues, senses[::step]), tally.totals(cues)
    here, all_here, weights = counts[:2].sum(axis=0), totals[:2].sum(axis=0), CONCENTRATIONS[:, None]
    usual = share_elsewhere(here, all_here, counts[-1], totals[-1])
    likelihood = np.log((here - 1 + weights * usual) / (all_here - 1 + weights)).sum(axis=1)
    return float(CONCENTRATIONS[np.argmax(likelihood - np.log(CONCENTRATIONS / USUAL_CONCENTRATION) ** 2)])
