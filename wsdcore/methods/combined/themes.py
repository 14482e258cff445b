"""What each document is about: the words that it uses more than other text does, and the senses that they describe."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wsdcore.methods.arrays import Floats, Ints, places_among, spans, sum_by
from wsdcore.methods.combined.codes import mix
from wsdcore.methods.combined.lexicon import Lexicon
from wsdcore.methods.combined.tally import LAST_SENSE, SENSE_BITS, Tally
from wsdcore.methods.combined.tokens import Tokens

GLOSS_WEIGHT = 2000
"""The glosses stand in for this many words of other text, so that a lone document has themes too."""


@dataclass(frozen=True)
class Wordings:
    """By sense, the stems that describe it and that the text uses."""

    starts: Ints
    stems: Ints
    weights: Floats

    @classmethod
    def of(cls, described: Tally, used: Ints, size: int) -> Self:
        stems, senses = described.keys >> SENSE_BITS, described.keys & LAST_SENSE
        kept = np.flatnonzero(places_among(used, stems) >= 0)
        kept = kept[senses[kept].argsort(kind="stable")]
        weights = 1 / (np.log(3 + described.totals(stems[kept])) * np.sqrt(np.bincount(senses)[senses[kept]] + 4))
        return cls(senses[kept].searchsorted(np.arange(size + 1)), stems[kept], weights.astype(np.float32))


@dataclass(frozen=True)
class Themes:
    keyness: Tally
    """By document and stem: the log of how many times commoner it is there than elsewhere, if it is."""
    own: Wordings
    related: Wordings

    @classmethod
    def of(cls, tokens: Tokens, lexicon: Lexicon) -> Self:
        documents = tokens.documents[tokens.sentence[tokens.is_word]]
        stems, glosses = tokens.stem[tokens.is_word], lexicon.descriptions
        pairs, first, here = np.unique(mix(documents, stems), return_index=True, return_counts=True)
        length, overall = Tally.count(documents).of(documents[first]), Tally.count(stems).of(stems[first])
        in_glosses = glosses.totals(stems[first]) / max(glosses.running[-1], 1)
        rate = (overall - here + GLOSS_WEIGHT * in_glosses) / (len(stems) - length + GLOSS_WEIGHT)
        keyness = np.log((here + 1) / (rate * length + 1))
        used, size = np.unique(stems), len(lexicon.facts.word_class)
        wordings = (Wordings.of(described, used, size) for described in (glosses, lexicon.related))
        return cls(Tally.count(pairs[keyness > 0], weights=keyness[keyness > 0]), *wordings)

    def of_stems(self, documents: Ints, stems: Ints) -> Floats:
        return self.keyness.of(mix(documents, stems))

    def of_senses(self, documents: Ints, senses: Ints, wordings: Wordings) -> Floats:
        owners, places = spans(wordings.starts[senses], wordings.starts[senses + 1])
        keyness = self.of_stems(documents[owners], wordings.stems[places])
        return sum_by(owners, keyness * wordings.weights[places], len(senses))
