"""The senses worth ranking for each token, and where each came from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wsdcore.methods.arrays import Flags, Floats, Ints, best_of_each, firsts, ints, spans, sum_by
from wsdcore.methods.combined.codes import NOTHING, mix
from wsdcore.methods.combined.cues import CUES, Topics, cues_at, form_cues, topics_at
from wsdcore.methods.combined.examples import Foundation
from wsdcore.methods.combined.lexicon import EXPRESSION_PARTS
from wsdcore.methods.combined.memory import Memory
from wsdcore.methods.combined.spelling import TRAITS
from wsdcore.methods.combined.tally import LAST_SENSE, SENSE_BITS, Found, pair
from wsdcore.methods.combined.tokens import EDGE
from wsdcore.methods.combined.vectors import Uses, unpack
from wsdcore.methods.combined.vocabulary import Analysis

NONE = -1
RIVAL_LEMMA_SHARE = 0.05
KNOWN_LEMMA_SHARE = 0.5
MOST_FROM_RELATIVES = 20
LEAST_FROM_RELATIVES = 2
MOST_FROM_FRAME = 3
MOST_FROM_VECTORS = 12
FUNCTION_WORD_RATE = 0.0002
FUNCTION_WORD_COUNT = 30

# The offsets of an expression's parts from the token: up to four adjacent, or two with a gap.
_REACH, _PADDING = 3, 4
_ADJACENT = [list(range(first, first + size)) for size in (4, 3, 2) for first in range(1 - size, 1)]
_GAPPED = [sorted([0, other]) for other in (-2, 2, -3, 3)]
_SHAPES = np.array([[*offsets, _PADDING, _PADDING][:EXPRESSION_PARTS] for offsets in _ADJACENT + _GAPPED])
SHAPE_SIZES = (_SHAPES != _PADDING).sum(axis=1)
SHAPE_GAPS = np.where(SHAPE_SIZES == 2, _SHAPES[:, 1] - _SHAPES[:, 0] - 1, 0)
# Which parts are looked up by family (1) rather than by form (0): none, all, the first, the last.
_PARTS = np.arange(EXPRESSION_PARTS)
_INFLECTED = np.array(np.broadcast_arrays(0, 1, _PARTS == 0, SHAPE_SIZES[:, None] - 1 == _PARTS), int)


class Proposals(NamedTuple):
    """Senses from one origin. Where a token gets a sense twice, the earlier is the better."""

    asked: Ints
    sense: Ints
    via: Ints
    """What led to it: a link, or the shape of an expression."""
    entry: Ints
    """Its entry in the inventory, for an origin that has one."""
    strength: Floats


def _proposals(found: Found, via: Ints | None = None) -> Proposals:
    nothing = np.full(len(found.asked), NONE)
    return Proposals(found.asked, found.senses, nothing if via is None else via, nothing, found.counts)


_NO_PROPOSALS = _proposals(Found(ints(()), ints(()), np.zeros(0, np.float32)))


def _strongest(proposals: Proposals, most: int | Ints) -> Proposals:
    best = best_of_each(proposals.asked, proposals.strength, most)
    return Proposals._make(column[best] for column in proposals)


@dataclass(frozen=True)
class Query:
    """Some tokens, and all that is known when they are ranked."""

    base: Foundation
    memory: Memory
    analysis: Analysis
    at: Ints
    uses: Uses | None

    @cached_property
    def cues(self) -> Ints:
        return cues_at(self.analysis, self.at)

    @cached_property
    def topics(self) -> Topics:
        return topics_at(self.analysis, self.at)

    @cached_property
    def _common(self) -> Flags:
        """A very common word that has no tag is most likely one that takes none."""
        rate = self.analysis.rate[self.analysis.tokens.key[self.at]]
        return (rate > FUNCTION_WORD_RATE) & (rate * self.base.vocabulary.size > FUNCTION_WORD_COUNT)

    def cue(self, name: str) -> Ints:
        return np.asarray(self.cues[CUES.index(name)])

    def proposals(self) -> dict[str, Proposals]:
        tokens, lexicon, tagged = self.analysis.tokens, self.base.lexicon, self.memory.counts.cues
        given = lexicon.by_code.senses_with(tokens.lemma[self.at])
        irregular = lexicon.irregular.senses_with(tokens.form[self.at])
        lemmatised = self._flags(given.asked)
        origins = {
            "lemma": self._listed(given.asked, given.senses, given.asked, given.counts),
            "irregular": self._listed(irregular.asked, irregular.senses, irregular.asked, irregular.counts),
            "spelling": self._by_spelling(lemmatised),
            **self._expressions(),
            "form": _proposals(tagged.senses_with(self.cue("form"))),
            "family": _proposals(tagged.senses_with(self.cue("family"))),
            "relatives": self._from_relatives(np.flatnonzero(~lemmatised)),
        }
        spelt = origins["spelling"]
        known = lemmatised | self._flags(irregular.asked, spelt.asked[spelt.strength > KNOWN_LEMMA_SHARE])
        unknown = np.flatnonzero(~known & ~self._common & ~self._flags(origins["form"].asked))
        return origins | {"frame": self._from_frame(unknown), "vectors": self._from_vectors(unknown)}

    def _flags(self, *asked: Ints) -> Flags:
        flags = np.zeros(len(self.at), bool)
        flags[np.concatenate(asked)] = True
        return flags

    def _listed(self, asked: Ints, lemmas: Ints, via: Ints, strength: Floats) -> Proposals:
        if not len(asked):
            return _NO_PROPOSALS
        owners, entries = self.base.lexicon.entries.of_lemmas(lemmas)
        return Proposals(
            asked[owners], self.base.lexicon.entries.sense[entries], via[owners], entries, strength[owners]
        )

    def _by_spelling(self, lemmatised: Flags) -> Proposals:
        """A lemma that the file gives may be wrong, so the likelier of its rivals stay."""
        links = self.analysis.lemma_links
        asked, via = self.analysis.links_at(links, self.at)
        kept = (
            ~lemmatised[asked] | (links.share[via] > RIVAL_LEMMA_SHARE) | (links.traits[via, TRAITS.index("same")] > 0)
        )
        return self._listed(asked[kept], links.head[via[kept]], via[kept], links.share[via[kept]])

    def _expressions(self) -> dict[str, Proposals]:
        """Multiword lemmas, and expressions that were tagged, of which the token may be a part."""
        listed, tagged = self.base.lexicon.multiword, self.memory.counts.expressions
        if listed.is_empty and tagged.is_empty:
            return {"multiword": _NO_PROPOSALS, "expression": _NO_PROPOSALS}
        near, inside = self.analysis.tokens.around(self.at, np.arange(-_REACH, _REACH + 1))
        window = np.full((2, len(self.at), _REACH + _PADDING + 1), NOTHING)
        window[:, :, :-1] = np.where(inside, [self.analysis.tokens.form[near], self.analysis.family(near)], EDGE)
        parts = window.transpose(1, 0, 2)[:, _INFLECTED, _SHAPES + _REACH]
        wanted = mix(*parts.transpose(3, 0, 2, 1)).ravel()
        lemmas, senses = listed.senses_with(wanted), tagged.senses_with(wanted)
        asked, shape = np.divmod(lemmas.asked // len(_INFLECTED), len(_SHAPES))
        multiword = self._listed(asked, lemmas.senses, shape, lemmas.counts)
        asked, shape = np.divmod(senses.asked // len(_INFLECTED), len(_SHAPES))
        return {"multiword": multiword, "expression": _proposals(senses._replace(asked=asked), shape)}

    def _from_relatives(self, among: Ints) -> Proposals:
        """The senses tagged on other forms that look related."""
        if not len(among):
            return _NO_PROPOSALS
        links, tagged = self.analysis.form_links, self.memory.counts.cues
        asked, via = self.analysis.links_at(links, self.at[among])
        found = tagged.senses_with(form_cues(self.base.vocabulary.form_codes[links.head[via]]))
        shares = found.counts / (np.bincount(found.asked, found.counts)[found.asked] + 0.5)
        asked, via = among[asked[found.asked]], via[found.asked]
        strength = (shares * links.share[via] ** 0.5).astype(np.float32)
        # A form's own tags soon say more than its relatives can.
        own = tagged.totals(self.cue("form"))
        room = np.where(self._common & (own == 0), 0, MOST_FROM_RELATIVES // (1 + own / 3)).astype(int)
        return _strongest(_proposals(Found(asked, found.senses, strength), via), room.clip(LEAST_FROM_RELATIVES))

    def _from_frame(self, among: Ints) -> Proposals:
        """CBL's list of the senses tagged between the same two words."""
        if not len(among):
            return _NO_PROPOSALS
        frames, groups = np.unique(self.cue("frame")[among], return_inverse=True)
        best = _strongest(_proposals(self.memory.counts.cues.senses_with(frames)), MOST_FROM_FRAME)
        asked, places = spans(best.asked.searchsorted(groups), best.asked.searchsorted(groups, "right"))
        return _proposals(Found(among[asked], best.sense[places], best.strength[places]))

    def _from_vectors(self, among: Ints) -> Proposals:
        """The senses whose tagged uses are nearest."""
        centroids = self.memory.meanings and self.memory.meanings.words.fitted
        if not (len(among) and self.uses and centroids and len(centroids.senses)):
            return _NO_PROPOSALS
        among = among[self.uses.present[among]]
        found = centroids.nearest(unpack(self.uses.word[among]), MOST_FROM_VECTORS)
        still_tagged = self.memory.counts.cues.of(self.cue("any")[among[found.asked]], found.senses) > 0
        return _proposals(
            Found(among[found.asked][still_tagged], found.senses[still_tagged], found.counts[still_tagged])
        )


class Origin(NamedTuple):
    """One origin's proposals, with a row for each candidate."""

    present: Flags
    via: Ints
    strength: Floats
    """That of the best proposal."""
    total: Floats


@dataclass(frozen=True)
class Candidates:
    """A row for each pair of a token and a sense, in order of token."""

    query: Query
    asked: Ints
    """The token's place in `query.at`."""
    sense: Ints
    entry: Ints
    origins: dict[str, Origin]

    @classmethod
    def of(cls, query: Query) -> Self:
        origins = query.proposals()
        everything = Proposals(*map(np.concatenate, zip(*origins.values(), strict=True)))
        pairs, rows = np.unique(pair(everything.asked, everything.sense), return_inverse=True)
        kinds = np.arange(len(origins)).repeat([len(proposals.asked) for proposals in origins.values()])
        # Written backwards, so that the first proposal is the one that stays.
        best = np.full((len(origins), len(pairs)), NONE)
        best[kinds[::-1], rows[::-1]] = np.arange(len(rows))[::-1]
        entry, listed = np.full(len(pairs), NONE), np.flatnonzero(everything.entry != NONE)[::-1]
        entry[rows[listed]] = everything.entry[listed]
        via, strength = np.append(everything.via, NONE)[best], np.append(everything.strength, np.float32(0))[best]
        totals = sum_by(kinds * len(pairs) + rows, everything.strength, best.size).reshape(best.shape)
        columns = map(Origin, best != NONE, via, strength, totals)
        return cls(query, pairs >> SENSE_BITS, pairs & LAST_SENSE, entry, dict(zip(origins, columns, strict=True)))

    @cached_property
    def starts(self) -> Ints:
        """The first row of each token that has any."""
        return np.flatnonzero(firsts(self.asked))

    @cached_property
    def group(self) -> Ints:
        """Each row's place in `starts`."""
        return np.cumsum(firsts(self.asked), dtype=np.int64) - 1

    @cached_property
    def lemma(self) -> Ints:
        return self.of_entry(self.query.base.lexicon.entries.lemma, NONE)

    @cached_property
    def reading(self) -> Ints:
        """A number that a token's rows share if they have the same lemma and part of speech."""
        upos = self.of_entry(self.query.base.lexicon.entries.upos)
        return np.unique(mix(self.asked, self.lemma, upos), return_inverse=True)[1]

    @cached_property
    def counts(self) -> dict[str, Floats]:
        """By cue: how often it went with the row's sense."""
        tally, counts = self.query.memory.counts.cues, np.zeros((len(CUES), len(self.sense)), np.float32)
        tagged = np.flatnonzero(tally.of(self.query.cue("any")[self.asked], self.sense))
        counts[:, tagged] = tally.of(self.query.cues[:, self.asked[tagged]], self.sense[tagged])
        return dict(zip(CUES, counts, strict=True))

    @cached_property
    def totals(self) -> dict[str, Floats]:
        """By cue: how often it went with any sense."""
        return dict(zip(CUES, self.query.memory.counts.cues.totals(self.query.cues)[:, self.asked], strict=True))

    def near_words(self, among: Flags) -> tuple[Ints, Ints]:
        """Each of these rows with each of its token's `topics`."""
        bounds = self.query.topics.asked.searchsorted(np.arange(len(self.query.at) + 1))
        starts = bounds[self.asked]
        return spans(starts, np.where(among, bounds[self.asked + 1], starts))

    def of_entry(self, column: NDArray[Any], default: int = 0) -> NDArray[Any]:
        return np.where(self.entry != NONE, column[self.entry], default) if len(column) else self.entry * 0 + default

    def of_token(self, column: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(column[self.query.at][self.asked])

    def token_sum(self, values: Floats | Flags) -> Floats:
        return sum_by(self.group, values)[self.group]

    def reading_sum(self, values: Floats | Flags) -> Floats:
        return sum_by(self.reading, values)[self.reading]
