"""What the tags say. The counts and sums are additive, so changes since the fit are laid over them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import lsqr

from wsdcore.methods.arrays import Floats, Ints, places_among, sum_rows
from wsdcore.methods.combined.codes import code, mix
from wsdcore.methods.combined.cues import CLASS_CUES, CUES, cues_at, form_cues, topics_at
from wsdcore.methods.combined.examples import Examples, Foundation
from wsdcore.methods.combined.records import take
from wsdcore.methods.combined.tally import Found, Tally
from wsdcore.methods.combined.vectors import Packed, Space, Uses, pack, similarities, unit, unpack
from wsdcore.methods.combined.vocabulary import Analysis

TO_LEMMA, TO_FORM = code("to lemma"), code("to form")
WRONG, RIGHT = 0, 1
CLASS_ROWS = [CUES.index(name) for name in CLASS_CUES]
GLOSS_MAP_PENALTY = 20
WORDING_PENALTY = 8
WORDING_STEPS = 12


@dataclass(frozen=True)
class Centroids:
    """The sum of the vectors of each sense's tagged uses, as a direction and a length."""

    senses: Ints
    directions: Packed
    lengths: Floats
    changes: "Centroids | None" = None
    """The senses whose tags have changed, with their new sums."""

    @classmethod
    def of(cls, senses: Ints, vectors: Packed, weights: Floats, fitted: "Centroids | None" = None) -> Self:
        distinct, groups = np.unique(senses, return_inverse=True)
        sums = np.zeros((len(distinct), vectors.shape[1]), np.float32)
        for part in np.array_split(groups.argsort(kind="stable"), len(groups) // 2000 + 1):
            if len(part):
                low, high = groups[part[0]], groups[part[-1]] + 1
                sums[low:high] += sum_rows(groups[part] - low, unpack(vectors[part]), high - low, weights[part])
        if fitted:
            rows = fitted.rows(distinct)
            sums[rows >= 0] += fitted.sums(rows[rows >= 0])
        lengths = np.sqrt(np.vecdot(sums, sums))
        # Rounding leaves a trace of tags that were all taken back.
        sums[lengths < 0.5] = 0
        return cls(distinct, pack(sums), lengths * (lengths >= 0.5))

    def rows(self, senses: Ints) -> Ints:
        return places_among(self.senses, senses)

    def sums(self, rows: Ints) -> Floats:
        return unpack(self.directions[rows]) * self.lengths[rows, None]

    @cached_property
    def unpacked(self) -> Floats:
        return unpack(self.directions)

    def nearest(self, queries: Floats, most: int) -> Found:
        """For each query the fitted senses that are nearest, with their cosines."""
        most = min(most, len(self.senses))
        rows, cosines = np.zeros((len(queries), most), np.int64), np.zeros((len(queries), most), np.float32)
        for start in range(0, len(queries), 256):
            span = slice(start, start + 256)
            near = queries[span] @ self.unpacked.T
            rows[span] = near.argpartition(-most, axis=1)[:, -most:]
            cosines[span] = np.take_along_axis(near, rows[span], axis=1)
        return Found(np.arange(len(queries)).repeat(most), self.senses[rows.ravel()], cosines.ravel())

    def compare(self, queries: list[Floats], owners: Ints, senses: Ints) -> tuple[Floats, Floats]:
        """Each query's cosine with each sense's sum, and the sum's length. Both are 0 where there is none."""
        cosines, lengths = np.zeros((len(queries), len(senses)), np.float32), np.zeros(len(senses), np.float32)
        for table in filter(None, (self, self.changes)):
            rows = table.rows(senses)
            known = np.flatnonzero(rows >= 0)
            cosines[:, known] = similarities(queries, owners[known], table.directions, rows[known])
            lengths[known] = table.lengths[rows[known]]
        return cosines, lengths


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
class Meanings:
    words: Centroids
    surroundings: Centroids
    gloss_map: Floats
    """From a sense's lemma and gloss vectors to those of its uses and their surroundings, by ridge regression."""

    @classmethod
    def of(cls, space: Space, examples: Examples, uses: Uses) -> Self:
        words, surroundings = _centroids(examples, uses)
        rows = space.sense_rows[words.senses]
        glossed = np.flatnonzero(rows)
        counts = np.bincount(examples.sense[examples.alone & uses.present])[words.senses[glossed], None]
        # A sense weighs as the root of its count, so that a few frequent ones do not take the map for themselves.
        root = counts.astype(np.float32) ** 0.25
        inputs = np.hstack([unpack(space.lemmas[rows[glossed]]), unpack(space.glosses[rows[glossed]])]) * root
        outputs = np.hstack([words.sums(glossed), surroundings.sums(glossed)]) * (root / counts).astype(np.float32)
        if not len(glossed):
            return cls(words, surroundings, np.zeros((0, 0), np.float32))
        gram = inputs.T @ inputs + GLOSS_MAP_PENALTY * np.eye(inputs.shape[1], dtype=np.float32)
        return cls(words, surroundings, np.linalg.solve(gram, inputs.T @ outputs))

    def as_glosses(self, words: Floats, surroundings: Floats) -> list[Floats]:
        """What these vectors ask of a sense's lemma and gloss vectors, side by side."""
        if not self.gloss_map.size:
            return []
        of_words, of_surroundings = np.hsplit(self.gloss_map, [words.shape[1]])
        return [unit(words @ of_words.T), unit(surroundings @ of_surroundings.T)]

    def changed_by(self, examples: Examples, uses: Uses) -> Self:
        words, surroundings = _centroids(examples, uses, self)
        return replace(
            self,
            words=replace(self.words, changes=words),
            surroundings=replace(self.surroundings, changes=surroundings),
        )


def _centroids(examples: Examples, uses: Uses, fitted: Meanings | None = None) -> tuple[Centroids, Centroids]:
    usable = examples.alone & uses.present
    senses, weights = examples.sense[usable], examples.weight[usable]
    return (
        Centroids.of(senses, uses.word[usable], weights, fitted.words if fitted else None),
        Centroids.of(senses, uses.surroundings[usable], weights, fitted.surroundings if fitted else None),
    )


@dataclass(frozen=True)
class Memory:
    counts: Counts
    meanings: Meanings | None
    rules: Tally
    """How often each rule of spelling led to the right sense, and how often not."""
    wording: Floats
    """For each sense, whether senses described in such words tend to be the ones chosen."""

    @classmethod
    def of(cls, base: Foundation, analysis: Analysis, examples: Examples, uses: Uses | None) -> Self:
        counts, words = Counts.of(base, analysis, examples), take(examples, examples.alone)
        meanings = Meanings.of(base.space, examples, uses) if base.space and uses else None
        return cls(counts, meanings, _rule_records(base, analysis, words, counts), _wording(base, words))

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
