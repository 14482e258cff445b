"""Where each sense's tagged uses lie among the encoder's vectors."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from wsdcore.methods.arrays import Floats, Ints, places_among, sum_rows
from wsdcore.methods.combined.tally import Found
from wsdcore.methods.combined.vectors import Packed, pack, similarities, unpack


@dataclass(frozen=True)
class Centroids:
    """The sum of the vectors of each sense's tagged uses, as a direction and a length."""

    senses: Ints
    directions: Packed
    lengths: Floats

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


@dataclass(frozen=True)
class CurrentCentroids:
    fitted: Centroids
    changed: Centroids | None = None
    """The senses whose tags have changed, with their new sums."""

    def changed_by(self, senses: Ints, vectors: Packed, weights: Floats) -> Self:
        return replace(self, changed=Centroids.of(senses, vectors, weights, self.fitted))

    def compare(self, queries: list[Floats], owners: Ints, senses: Ints) -> tuple[Floats, Floats]:
        """Each query's cosine with each sense's sum, and the sum's length. Both are 0 where there is none."""
        cosines, lengths = np.zeros((len(queries), len(senses)), np.float32), np.zeros(len(senses), np.float32)
        for table in filter(None, (self.fitted, self.changed)):
            rows = table.rows(senses)
            known = np.flatnonzero(rows >= 0)
            cosines[:, known] = similarities(queries, owners[known], table.directions, rows[known])
            lengths[known] = table.lengths[rows[known]]
        return cosines, lengths
