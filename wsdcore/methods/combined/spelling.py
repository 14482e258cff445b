"""Which words look like forms of which, by the changes of spelling that recur in the vocabulary.

A link joins a form to a head, which is a lemma or another form, through a shared stem. What differs before and
after the stem is the link's rule. Nothing here knows any language or reads any tag.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from wsdcore.methods.arrays import Flags, Floats, Ints, best_of_each, firsts, ints, places_in_runs, spans
from wsdcore.methods.combined.codes import mix
from wsdcore.methods.combined.records import joined, take
from wsdcore.methods.combined.tally import Tally

# The letters that may be cut from the front and the back of a word to leave its stem.
FORM_CUTS = np.array([(0, back) for back in range(9)] + [(front, back) for front in range(1, 6) for back in range(5)])
HEAD_CUTS = np.array([(0, back) for back in range(6)] + [(1, 0), (2, 0), (3, 0)])
HEADS_PER_STEM = 12
SHORTLIST = 24
ROUNDS = 3

# These only order and prune the links. The ranker weighs the same traits for itself.
SHAPE_WEIGHTS = {
    "stem": 2.2,
    "form_front": -1.0,
    "form_back": -0.3,
    "head_front": -0.9,
    "head_back": -0.25,
    "same": 4.0,
    "letters": 2.7,
}
SUPPORT_WEIGHTS = {"rule": 1.0, "form_affixes": 0.0, "head_affixes": 0.15, "paradigm": 0.15}
NO_HEAD_SCORE = 1.0
TRAITS = (*SHAPE_WEIGHTS, *SUPPORT_WEIGHTS)
_SHAPE, _SUPPORT = slice(len(SHAPE_WEIGHTS)), slice(len(SHAPE_WEIGHTS), None)
_WEIGHTS = np.array([*SHAPE_WEIGHTS.values(), *SUPPORT_WEIGHTS.values()], np.float32)

_BASE, _LONGEST = 0x9E3779B97F4A7C15, 1000
_POWERS, _INVERSE_POWERS = (
    np.array([pow(_BASE, sign * power, 1 << 64) for power in range(_LONGEST + 1)], np.uint64).view(np.int64)
    for sign in (1, -1)
)


def _spellings(word: str) -> list[str]:
    """A word of several parts is written solid, and again with its first part last, where an ending can be cut."""
    # Decomposed, so that an accent or a Hangul final is a letter that an ending may change.
    first, *rest = unicodedata.normalize("NFD", word)[:_LONGEST].replace("-", " ").split() or [" "]
    return ["".join([first, *rest]), " ".join([*rest, first])] if rest else [first]


@dataclass(frozen=True)
class Letters:
    """Spellings whose every stretch has a code at once, by running polynomial sums."""

    owners: Ints
    """Each spelling's word."""
    starts: Ints
    lengths: Ints
    sums: Ints
    alphabets: Ints
    """Each word's letters as a set of bits."""

    @classmethod
    def of(cls, words: Sequence[str]) -> Self:
        spellings = list(map(_spellings, words))
        owners = np.arange(len(words)).repeat(ints(map(len, spellings)))
        spelt = [spelling for own in spellings for spelling in own]
        lengths = ints(map(len, spelt))
        starts = lengths.cumsum() - lengths
        letters = np.frombuffer("".join(spelt).encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.int64)
        terms = letters * _POWERS[np.arange(len(letters)) - starts.repeat(lengths)]
        alphabets = np.bitwise_or.reduceat(1 << letters % 61, starts)
        return cls(owners, starts, lengths, np.append(0, terms.cumsum()), alphabets)

    def between(self, words: Ints, start: Ints, end: Ints) -> Ints:
        first = self.starts[words]
        return np.asarray((self.sums[first + end] - self.sums[first + start]) * _INVERSE_POWERS[start])

    def stems(self, cuts: Ints) -> tuple[Ints, Ints, Ints]:
        """Each word with each cut that leaves enough of it, and the stem's code."""
        front, back = cuts.T
        left = self.lengths[:, None] - front - back
        least = np.where(front > 0, 3, np.minimum(2, 1 + back // 3))
        words, chosen = np.nonzero((left >= least) & (2 * left >= front + back - 1))
        return words, chosen, self.between(words, front[chosen], self.lengths[words] - back[chosen])

    def affixes(self, words: Ints, cuts: Ints) -> Ints:
        front, back = cuts.T
        ends = self.lengths[words]
        return mix(self.between(words, front * 0, front), self.between(words, ends - back, ends))


def score_of(traits: Floats) -> Floats:
    return traits @ _WEIGHTS


@dataclass(frozen=True)
class Links:
    """In order of form, the likeliest first."""

    form: Ints
    head: Ints
    rule: Ints
    traits: Floats
    """A column for each of `TRAITS`."""
    share: Floats
    """The probability that this is the form's head."""

    @property
    def score(self) -> Floats:
        return score_of(self.traits)


@dataclass(frozen=True)
class _Heads:
    letters: Letters
    stems: Ints
    """Sorted."""
    words: Ints
    cuts: Ints

    @classmethod
    def index(cls, heads: Sequence[str], favoured: Flags) -> Self:
        letters = Letters.of(heads)
        words, cuts, stems = letters.stems(HEAD_CUTS)
        order = np.lexsort(((cuts + len(HEAD_CUTS) * ~favoured[letters.owners[words]]).astype(np.int8), stems))
        order = order[places_in_runs(stems[order]) < HEADS_PER_STEM]
        return cls(letters, stems[order], words[order].astype(np.int32), cuts[order].astype(np.int8))

    def shortlist(self, forms: Sequence[str]) -> tuple[Links, Ints]:
        """Links judged by shape alone, and for each a code for every kind of support."""
        letters = Letters.of(forms)
        words, cuts, stems = letters.stems(FORM_CUTS)
        asked, places = spans(self.stems.searchsorted(stems), self.stems.searchsorted(stems, "right"))
        form, head = words[asked], self.words[places].astype(np.int64)
        form_cut, head_cut = FORM_CUTS[cuts[asked]], HEAD_CUTS[self.cuts[places]]
        cut = form_cut[:, 0] + form_cut[:, 1]
        pairs = letters.owners[form] << 32 | self.letters.owners[head]
        order = np.argsort(pairs << 4 | cut, kind="stable")
        longest = order[firsts(pairs[order])]
        form, head, form_cut, head_cut = form[longest], head[longest], form_cut[longest], head_cut[longest]
        traits = self._shapes(letters, form, head, form_cut, head_cut)
        best = best_of_each(letters.owners[form], score_of(traits), SHORTLIST)
        form, head = form[best], head[best]
        ours, theirs = letters.affixes(form, form_cut[best]), self.letters.affixes(head, head_cut[best])
        owners = letters.owners[form], self.letters.owners[head]
        links = Links(*owners, mix(ours, theirs), traits[best], np.zeros(len(best), np.float32))
        support = {"rule": links.rule, "form_affixes": ours, "head_affixes": theirs, "paradigm": links.head}
        return _shared_out(links), np.stack([support[kind] for kind in SUPPORT_WEIGHTS])

    def _shapes(self, letters: Letters, form: Ints, head: Ints, form_cut: Ints, head_cut: Ints) -> Floats:
        (form_front, form_back), (head_front, head_back) = form_cut.T, head_cut.T
        alphabet = self.letters.alphabets[head]
        shape = {
            "stem": np.log(letters.lengths[form] - form_front - form_back),
            "form_front": form_front,
            "form_back": form_back,
            "head_front": head_front,
            "head_back": head_back,
            "same": form_front + form_back + head_front + head_back == 0,
            "letters": np.bitwise_count(letters.alphabets[form] & alphabet) / np.bitwise_count(alphabet) - 1,
        }
        traits = np.zeros((len(form), len(TRAITS)), np.float32)
        traits[:, _SHAPE] = np.transpose([shape[name] for name in SHAPE_WEIGHTS])
        return traits


def _shared_out(links: Links) -> Links:
    odds = np.exp(links.score.astype(float) - NO_HEAD_SCORE)
    return replace(links, share=(odds / (1 + np.bincount(links.form, odds)[links.form])).astype(np.float32))


def _supported(links: Links, support: Floats) -> Links:
    links.traits[:, _SUPPORT] = np.log1p(np.maximum(support, 0) * (1 - links.traits[:, TRAITS.index("same")])).T
    return _shared_out(links)


_KINDS = np.arange(len(SUPPORT_WEIGHTS))[:, None]
_CHUNK_FORMS = 5000


@dataclass(frozen=True)
class Linker:
    heads: _Heads
    support: Tally
    known: Links
    """The links of the vocabulary that it learnt from."""
    most: int

    @classmethod
    def learn(cls, forms: Sequence[str], heads: Sequence[str], most: int, favoured: Flags | None = None) -> Self:
        """Expectation-maximisation, in which no link supports itself.

        With `favoured`, the heads are the forms themselves, and those marked get places of their own.
        """
        index = _Heads.index(heads, np.ones(len(heads), bool) if favoured is None else favoured)
        starts = range(0, len(forms) or 1, _CHUNK_FORMS)
        chunks = [(start, *index.shortlist(forms[start : start + _CHUNK_FORMS])) for start in starts]
        links = joined([replace(links, form=links.form + start) for start, links, _ in chunks])
        cues = np.concatenate([cues for _, _, cues in chunks], axis=1)
        if favoured is not None:
            links, cues = _shared_out(take(links, links.form != links.head)), cues[:, links.form != links.head]
        groups = [np.unique(column, return_inverse=True)[1] for column in cues]
        for _ in range(ROUNDS):
            links = _supported(links, np.stack([np.bincount(g, links.share)[g] - links.share for g in groups]))
        likely = links.share > 0.01
        weights = np.tile(links.share[likely], len(cues))
        support = Tally.count(cues[:, likely].ravel(), _KINDS.repeat(likely.sum()), weights)
        kept = best_of_each(links.form, links.score, most)
        if favoured is not None:
            among = np.flatnonzero(favoured[links.head])
            kept = np.union1d(kept, among[best_of_each(links.form[among], links.score[among], most)])
            kept = kept[best_of_each(links.form[kept], links.score[kept], SHORTLIST)]
        return cls(index, support, take(links, kept), most)

    def links(self, forms: Sequence[str], numbers: Ints) -> Links:
        """The links of these forms. `numbers` has each one's place in the vocabulary, or -1."""
        asked, places = spans(self.known.form.searchsorted(numbers), self.known.form.searchsorted(numbers, "right"))
        links = replace(take(self.known, places), form=asked)
        if not len(new := np.flatnonzero(numbers < 0)) or not len(self.heads.stems):
            return links
        more, cues = self.heads.shortlist([forms[number] for number in new.tolist()])
        more = _supported(more, self.support.of(cues, _KINDS))
        more = take(more, best_of_each(more.form, more.score, self.most))
        links = joined([links, replace(more, form=new[more.form])])
        return take(links, links.form.argsort(kind="stable"))
