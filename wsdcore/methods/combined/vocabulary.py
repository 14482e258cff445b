"""What the raw text says: which words occur how often, and which are forms of which."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wsdcore.methods.arrays import Flags, Floats, Ints, firsts, ints, look_up, places_among, spans
from wsdcore.methods.combined.codes import NOTHING, codes
from wsdcore.methods.combined.lexicon import Lexicon
from wsdcore.methods.combined.records import take
from wsdcore.methods.combined.spelling import Linker, Links
from wsdcore.methods.combined.tally import Tally
from wsdcore.methods.combined.tokens import Tokens, stem_code

MOST_LEMMAS = 5
MOST_RELATIVES = 8
LEAST_LEMMA_SHARE = 0.002
FAMILY_SHARE = 0.3


@dataclass(frozen=True)
class Analysis:
    """Tokens with what the vocabulary says of them. The links' forms are places in `tokens.keys`."""

    tokens: Tokens
    lemma_links: Links
    form_links: Links
    guessed_lemma: Ints
    """By key: the code of the likeliest lemma, or else of the form."""
    rate: Floats
    """By key: the form's share of the corpus."""
    stem_rate: Floats

    def family(self, at: Ints) -> Ints:
        """The code under which the forms of one word meet."""
        lemma = self.tokens.lemma[at]
        return np.where(lemma != NOTHING, lemma, self.guessed_lemma[self.tokens.key[at]])

    def links_at(self, links: Links, at: Ints) -> tuple[Ints, Ints]:
        keys = self.tokens.key[at]
        return spans(links.form.searchsorted(keys), links.form.searchsorted(keys, "right"))


@dataclass(frozen=True)
class Vocabulary:
    forms: list[str]
    """In order of code."""
    form_codes: Ints
    form_counts: Ints
    stems: Tally
    size: int
    to_lemmas: Linker
    to_forms: Linker

    @classmethod
    def of(cls, tokens: Tokens, tagged: Ints, lexicon: Lexicon) -> Self:
        form_codes, first, counts = np.unique(tokens.form[tokens.is_word], return_index=True, return_counts=True)
        forms = [tokens.keys[key] for key in tokens.key[tokens.is_word][first].tolist()]
        favoured: Flags = np.isin(form_codes, tokens.form[tagged])
        return cls(
            forms=forms,
            form_codes=form_codes,
            form_counts=counts,
            stems=Tally.count(tokens.stem[tokens.is_word]),
            size=int(counts.sum()),
            to_lemmas=Linker.learn(forms, lexicon.lemmas, MOST_LEMMAS),
            to_forms=Linker.learn(forms, forms, MOST_RELATIVES, favoured),
        )

    def analyse(self, tokens: Tokens, lexicon: Lexicon) -> Analysis:
        key_codes = codes(tokens.keys)
        numbers = self.numbers(key_codes)
        words = np.zeros(len(key_codes), bool)
        words[tokens.key[tokens.is_word]] = True
        numbers[~words] = len(self.forms)  # punctuation is not worth a search
        lemma_links = self.to_lemmas.links(tokens.keys, numbers)
        lemma_links = take(lemma_links, lemma_links.share >= LEAST_LEMMA_SHARE)
        guessed = key_codes.copy()
        best = firsts(lemma_links.form) & (lemma_links.share >= FAMILY_SHARE)
        guessed[lemma_links.form[best]] = lexicon.lemma_codes[lemma_links.head[best]]
        irregular = lexicon.irregular.senses_with(key_codes)
        guessed[irregular.asked] = lexicon.lemma_codes[irregular.senses]
        rate = self.rate(look_up(self.form_codes, self.form_counts, key_codes))
        stem_rate = self.rate(self.stems.of(ints(map(stem_code, tokens.keys))))
        return Analysis(tokens, lemma_links, self.to_forms.links(tokens.keys, numbers), guessed, rate, stem_rate)

    def numbers(self, form_codes: Ints) -> Ints:
        """Each form's place in `forms`, or -1."""
        return places_among(self.form_codes, form_codes)

    def rate(self, counts: Ints | Floats) -> Floats:
        """Smoothed so that no word looks common in a corpus of a few sentences."""
        return np.maximum(counts, 1).astype(np.float32) / (self.size + 2000)
