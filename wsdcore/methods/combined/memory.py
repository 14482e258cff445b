"""What the tags say. The counts and sums are additive, so changes since the fit are laid over them."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import lsqr

from wsdcore.methods.arrays import Floats
from wsdcore.methods.combined.codes import code, mix
from wsdcore.methods.combined.cues import CLASS_CUES, CUES, cues_at, form_cues, topics_at
from wsdcore.methods.combined.examples import Examples, Foundation
from wsdcore.methods.combined.locality import concentration
from wsdcore.methods.combined.meanings import Meanings
from wsdcore.methods.combined.order import Worth, tags_by_entry
from wsdcore.methods.combined.records import take
from wsdcore.methods.combined.tally import Tally
from wsdcore.methods.combined.vectors import Uses
from wsdcore.methods.combined.vocabulary import Analysis

TO_LEMMA, TO_FORM = code("to lemma"), code("to form")
WRONG, RIGHT = 0, 1
CLASS_ROWS = [CUES.index(name) for name in CLASS_CUES]
WORDING_PENALTY = 8
WORDING_STEPS = 12


@dataclass(frozen=True)
class Counts:
    cues: Tally
    topics: Tally
    classes: Tally
    """Cues with parts of speech in place of senses."""
    expressions: Tally

    @classmethod
    def of(cls, base: Foundation, analysis: Analysis, examples: Examples) -> Self:
        words, parts = take(examples, examples.alone), take(examples, ~examples.alone)
        cues, topics = cues_at(analysis, words.token), topics_at(analysis, words.token)
        counted = np.ones(cues.shape, bool)
        counted[CUES.index("domain")] = words.own & base.has_background
        # A domain's few tags come from few documents, which would take the credit for what the domain shows.
        counted[CUES.index("document")] = not base.has_background
        columns = counted.nonzero()[1]
        classes = base.lexicon.facts.word_class[base.lexicon.listed(words.sense)]
        classed = np.tile(np.flatnonzero(classes), len(CLASS_CUES))
        return cls(
            cues=Tally.count(cues[counted], words.sense[columns], words.weight[columns]),
            topics=Tally.count(topics.cues, words.sense[topics.asked], words.weight[topics.asked]),
            classes=Tally.count(cues[CLASS_ROWS][:, classes > 0].ravel(), classes[classed], words.weight[classed]),
            expressions=Tally.count(
                np.append(parts.by_forms, parts.by_families), np.tile(parts.sense, 2), np.tile(parts.weight, 2)
            ),
        )

    def changed_by(self, changes: "Counts") -> "Counts":
        return Counts(**{name: tally.changed_by(vars(changes)[name]) for name, tally in vars(self).items()})


@dataclass(frozen=True)
class Memory:
    counts: Counts
    meanings: Meanings | None
    rules: Tally
    """How often each rule of spelling led to the right sense, and how often not."""
    wording: Floats
    """For each sense, whether senses described in such words tend to be the ones chosen."""
    order: Worth
    concentration: float

    @classmethod
    def of(cls, base: Foundation, analysis: Analysis, examples: Examples, uses: Uses | None) -> Self:
        counts, words = Counts.of(base, analysis, examples), take(examples, examples.alone)
        tags = tags_by_entry(base.lexicon, analysis, words)
        meanings = Meanings.of(base.space, base.lexicon.entries, tags, examples, uses) if base.space and uses else None
        return cls(
            counts=counts,
            meanings=meanings,
            rules=_rule_records(base, analysis, words, counts),
            wording=_wording(base, words),
            order=Worth.of(base, tags),
            concentration=concentration(counts.cues, analysis, words.token[words.own], words.sense[words.own]),
        )

    def changed_by(self, base: Foundation, analysis: Analysis, examples: Examples, uses: Uses | None) -> Self:
        meanings = self.meanings.changed_by(examples, uses) if self.meanings and uses else self.meanings
        return replace(self, counts=self.counts.changed_by(Counts.of(base, analysis, examples)), meanings=meanings)


def _rule_records(base: Foundation, analysis: Analysis, words: Examples, counts: Counts) -> Tally:
    """A link is right if its head has any sense that its form was tagged with. Each form counts once."""
    tagged = Tally.count(analysis.tokens.key[words.token], words.sense)
    entries, to_lemmas, to_forms = base.lexicon.entries, analysis.lemma_links, analysis.form_links
    to_lemmas = take(to_lemmas, tagged.totals(to_lemmas.form) > 0)
    owners, listed = entries.of_lemmas(to_lemmas.head)
    right_lemma = np.bincount(owners, tagged.of(to_lemmas.form[owners], entries.sense[listed]), len(to_lemmas.form))
    to_forms = take(to_forms, tagged.totals(to_forms.form) > 0)
    found = counts.cues.senses_with(form_cues(base.vocabulary.form_codes[to_forms.head]))
    right_form = np.bincount(found.asked, tagged.of(to_forms.form[found.asked], found.senses), len(to_forms.form))
    tried = np.unique(found.asked)
    rules = np.append(mix(to_lemmas.rule, TO_LEMMA), mix(to_forms.rule[tried], TO_FORM))
    return Tally.count(rules, np.where(np.append(right_lemma, right_form[tried]) > 0, RIGHT, WRONG))


def _wording(base: Foundation, words: Examples) -> Floats:
    """Ridge regression from the stems of a sense's description to its share of its lemma's tags."""
    entries, size = base.lexicon.entries, len(base.senses) + 1
    counts = np.bincount(words.sense, minlength=size)[entries.sense]
    totals, sizes = (np.bincount(entries.lemma, weights)[entries.lemma] for weights in (counts, None))
    used = np.flatnonzero((totals > 0) & (sizes > 1))
    if not len(used):
        return np.zeros(size, np.float32)
    stems, senses = base.lexicon.described()
    described = csr_array((np.ones(len(stems), np.float32), (senses, stems)), shape=(size, stems.max(initial=0) + 1))
    shares = counts[used] / totals[used] - 1 / sizes[used]
    weights = lsqr(described[entries.sense[used]], shares, damp=WORDING_PENALTY**0.5, iter_lim=WORDING_STEPS)[0]
    return np.asarray(described @ weights, np.float32)
