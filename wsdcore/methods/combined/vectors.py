"""The encoder's vectors, centred on the project's own text and kept as bytes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wsdcore.encoder import Text
from wsdcore.encoder.store import VectorStore
from wsdcore.methods.arrays import Flags, Floats, Ints, count_matrix, ints, places_among, spans, sum_rows
from wsdcore.methods.combined.codes import code, mix
from wsdcore.methods.combined.texts import GLOSS, LEMMAS, WORD_IN_EXAMPLE, sentence_text
from wsdcore.methods.combined.tokens import Tokens
from wsdcore.methods.combined.vocabulary import Analysis
from wsdcore.records import Sentence

Packed = NDArray[np.int8]
"""Rows of unit length, or all zero where there is no vector."""

MOST_DIMENSIONS = 384
SAMPLE_TEXTS = 1500
CHUNK_TEXTS = 500
CHUNK_ROWS = 256
WORD_MEAN, DOCUMENT_MEAN = code("word"), code("document")


def unit(rows: Floats) -> Floats:
    return np.asarray(rows / np.sqrt(np.vecdot(rows, rows) + 1e-12)[:, None], np.float32)


def _step(width: int) -> np.float32:
    """A byte spans six standard deviations of a unit vector's coordinates, either way."""
    return np.float32(min(1, 6 / width**0.5) / 127)


def pack(rows: Floats) -> Packed:
    levels = rows * (1 / (_step(rows.shape[1]) * np.sqrt(np.vecdot(rows, rows) + 1e-12)))[:, None]
    return np.asarray(np.rint(levels, out=levels).clip(-127, 127, out=levels), np.int8)


def unpack(rows: Packed) -> Floats:
    return np.multiply(rows, _step(rows.shape[1]), dtype=np.float32)


def similarities(queries: Sequence[Floats], owners: Ints, table: Packed, rows: Ints) -> Floats:
    """Each query of `owners[i]` against `table[rows[i]]`, in chunks that stay in the processor's cache."""
    stacked = np.stack(queries, axis=1)
    found = np.empty((len(rows), len(queries)), np.float32)
    for start in range(0, len(rows), CHUNK_ROWS):
        span = slice(start, start + CHUNK_ROWS)
        np.vecdot(stacked[owners[span]], table[rows[span], None].astype(np.float32), out=found[span])
    return found.T * _step(table.shape[1])


def ridge(inputs: Floats, outputs: Floats, penalty: float) -> Floats:
    """The weights of a ridge regression, with a row for each output."""
    gram = inputs.T @ inputs + penalty * np.eye(inputs.shape[1], dtype=np.float32)
    return np.ascontiguousarray(np.linalg.solve(gram, inputs.T @ outputs).T)


class Uses(NamedTuple):
    """Tokens as the encoder sees them."""

    word: Packed
    sentence: Packed
    surroundings: Packed
    """The word before, the word after and the sentence, each by its leading coordinates."""
    present: Flags

    def take(self, rows: Ints | Flags) -> "Uses":
        return Uses(self.word[rows], self.sentence[rows], self.surroundings[rows], self.present[rows])


class _Chunk(NamedTuple):
    tokens: Ints
    rows: Floats
    sentences: Ints
    """For each token, a row of `sentence_means`."""
    sentence_means: Floats


def _chunks(store: VectorStore, sentences: Sequence[Sentence], starts: Ints, wanted: Ints) -> Iterator[_Chunk]:
    """The raw vectors of those of the wanted sentences that have any."""
    for start in range(0, len(wanted), CHUNK_TEXTS):
        numbers = wanted[start : start + CHUNK_TEXTS].tolist()
        found = zip(numbers, store.get([sentence_text(sentences[number]) for number in numbers]), strict=True)
        if present := {number: rows for number, rows in found if rows is not None}:
            lengths = ints(map(len, present.values()))
            rows = np.concatenate(list(present.values()), dtype=np.float32)
            owners, tokens = spans(starts[list(present)], starts[list(present)] + lengths)
            yield _Chunk(tokens, rows, owners, sum_rows(owners, rows, len(present), 1 / lengths[owners]))


@dataclass(frozen=True)
class Basis:
    """Standardises vectors, turns them to their principal axes, and damps the strongest."""

    mean: Floats
    axes: Floats

    @classmethod
    def of(cls, sample: Floats) -> Self:
        spread = sample.std(axis=0) + 1e-4
        standard = (sample - sample.mean(axis=0)) / spread
        variances, axes = np.linalg.eigh(standard.T @ standard / len(sample))
        damped = axes * (variances.clip(0) + 0.05 + 20 / len(sample)) ** -0.15 / spread[:, None]
        return cls(sample.mean(axis=0), np.ascontiguousarray(damped[:, ::-1][:, :MOST_DIMENSIONS], np.float32))

    def turn(self, rows: Floats, width: int | None = None) -> Floats:
        return (rows - self.mean) @ self.axes[:, :width]


@dataclass(frozen=True)
class Space:
    """All that vectors say before any tag is counted."""

    encoder: str
    basis: Basis
    sense_rows: Ints
    """For each sense, its row in the next three. Row 0 is all zero."""
    lemmas: Packed
    glosses: Packed
    relatives: Packed
    """The mean description of the related senses. It has no rows if the inventory has no relations."""
    mean_codes: Ints
    means: Packed
    """The mean vector of each word and of each document. Row 0 is all zero."""

    @classmethod
    def of(
        cls,
        store: VectorStore,
        sentences: Sequence[Sentence],
        analysis: Analysis,
        senses: Sequence[Text],
        relations: Ints,
    ) -> Self | None:
        """None if the store has nothing on these sentences."""
        encoded = np.flatnonzero(store.has(list(map(sentence_text, sentences))))
        sampled = encoded[:: len(encoded) // SAMPLE_TEXTS + 1]
        sample = [chunk.rows for chunk in _chunks(store, sentences, analysis.tokens.starts, sampled)]
        if not sample:
            return None
        basis = Basis.of(np.concatenate(sample))
        chunks = _chunks(store, sentences, analysis.tokens.starts, encoded)
        rows, lemmas, glosses = _sense_vectors(store, senses, basis)
        relatives = _relatives(rows[relations], lemmas, glosses)
        return cls(store.identity, basis, rows, lemmas, glosses, relatives, *_means(chunks, analysis, basis))

    @property
    def width(self) -> int:
        return int(self.basis.axes.shape[1])

    def uses(self, store: VectorStore | None, sentences: Sequence[Sentence], tokens: Tokens, at: Ints) -> Uses:
        """The vectors of the tokens `at`, which are in order."""
        third = self.width // 3
        word, whole, around = (np.zeros((len(at), width), np.int8) for width in (self.width, self.width, 3 * third))
        uses = Uses(word, whole, around, present=np.zeros(len(at), bool))
        if store is None or store.identity != self.encoder:
            return uses
        for chunk in _chunks(store, sentences, tokens.starts, np.unique(tokens.sentence[at])):
            first, last = at.searchsorted([chunk.tokens[0], chunk.tokens[-1] + 1])
            places = places_among(chunk.tokens, at[first:last])
            here, places = first + np.flatnonzero(places >= 0), places[places >= 0]
            sentence = unit(self.basis.turn(chunk.sentence_means))[chunk.sentences[places]]
            near, inside = tokens.around(at[here], np.array([-1, 1]))
            needed, repeats = np.unique(chunk.tokens.searchsorted(near.ravel()), return_inverse=True)
            beside = unit(self.basis.turn(chunk.rows[needed], third))[repeats]
            beside = (beside * inside.reshape(-1, 1)).reshape(len(here), 2 * third)
            uses.word[here], uses.sentence[here] = pack(self.basis.turn(chunk.rows[places])), pack(sentence)
            uses.surroundings[here] = pack(np.hstack([beside, unit(sentence[:, :third])]))
            uses.present[here] = True
        return uses

    def described(self, senses: Ints) -> Floats:
        """Each sense's lemma and gloss vectors, side by side."""
        rows = self.sense_rows[senses]
        return np.hstack([unpack(self.lemmas[rows]), unpack(self.glosses[rows])])

    def among_words(self, codes: Ints, most: int) -> Ints:
        """The places of the codes that are words of the text, or of an even sample of them."""
        used = np.flatnonzero(places_among(self.mean_codes, mix(codes, WORD_MEAN)) >= 0)
        return used[:: len(used) // most + 1]

    def mean(self, kind: int, of: Ints) -> Floats:
        rows = places_among(self.mean_codes, mix(of, kind)) + 1
        return unpack(self.means[rows])


def _sense_vectors(store: VectorStore, texts: Sequence[Text], basis: Basis) -> tuple[Ints, Packed, Packed]:
    encoded = np.flatnonzero(store.has(texts))
    rows = np.zeros(len(texts) + 1, np.int64)
    rows[encoded] = np.arange(1, len(encoded) + 1)
    lemmas, glosses = np.zeros((2, len(encoded) + 1, len(basis.mean)), np.float16)
    for start in range(0, len(encoded), 10 * CHUNK_TEXTS):
        found = store.get([texts[sense] for sense in encoded[start : start + 10 * CHUNK_TEXTS].tolist()])
        for row, parts in enumerate(found, start + 1):
            if parts is not None:
                glosses[row] = parts[GLOSS]
                lemmas[row] = (parts[LEMMAS] + parts[WORD_IN_EXAMPLE]) / 2 if len(parts) > 3 else parts[LEMMAS]
    return rows, _centred(lemmas, basis), _centred(glosses, basis)


def _relatives(relations: Ints, lemmas: Packed, glosses: Packed) -> Packed:
    sources, targets = relations[:, relations.all(axis=0)]
    if not len(sources):
        return lemmas[:0]
    related, described = count_matrix(sources, targets, (len(lemmas),) * 2), lemmas.astype(np.int32) + glosses
    parts = (related[start : start + 5000] @ described for start in range(0, len(lemmas), 5000))
    return np.concatenate([pack(part.astype(np.float32)) for part in parts])


def _centred(rows: NDArray[np.float16], basis: Basis) -> Packed:
    """Glosses differ from running text as a kind, so they get a centre of their own if they are many."""
    centre = (rows.sum(axis=0, dtype=np.float32) + 20 * basis.mean) / (len(rows) + 19)
    packed = np.concatenate(
        [pack((part - centre) @ basis.axes) for part in np.array_split(rows, len(rows) // 5000 + 1)]
    )
    packed[0] = 0
    return packed


def _means(chunks: Iterator[_Chunk], analysis: Analysis, basis: Basis) -> tuple[Ints, Packed]:
    tokens = analysis.tokens
    family = analysis.family(np.arange(len(tokens.form)))
    kinds = mix(family, WORD_MEAN), mix(tokens.documents[tokens.sentence], DOCUMENT_MEAN)
    mean_codes = np.unique(np.concatenate([np.unique(kind) for kind in kinds]))
    sums = np.zeros((len(mean_codes), len(basis.mean)), np.float32)
    for chunk in chunks:
        rows = chunk.rows - basis.mean
        for kind in kinds:
            present, groups = np.unique(kind[chunk.tokens], return_inverse=True)
            sums[mean_codes.searchsorted(present)] += sum_rows(groups, rows, len(present))
    used = np.flatnonzero(sums.any(axis=1))
    means = [pack(sums[part] @ basis.axes) for part in np.array_split(used, len(used) // 5000 + 1)]
    return mean_codes[used], np.concatenate([np.zeros((1, basis.axes.shape[1]), np.int8), *means])
