"""How often each cue went with each sense."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from wsdcore.methods.arrays import Floats, Ints, firsts, look_up, search, spans
from wsdcore.methods.combined.codes import CODE_BITS

SENSE_BITS = 63 - CODE_BITS
LAST_SENSE = (1 << SENSE_BITS) - 1


class Found(NamedTuple):
    asked: Ints
    """The place of the cue among those asked about."""
    senses: Ints
    counts: Floats


def pair(cues: Ints, senses: Ints | int) -> Ints:
    return cues << SENSE_BITS | senses


def _summed(keys: Ints, counts: Floats) -> tuple[Ints, Floats]:
    if not len(keys):
        return keys, counts.astype(np.float32)
    if (counts == 1).all():  # as in every fit, and a plain sort is ten times as fast
        keys = np.sort(keys)
    else:
        order = keys.argsort()
        keys, counts = keys[order], counts[order]
    starts = np.flatnonzero(firsts(keys))
    return keys[starts], np.add.reduceat(counts, starts).astype(np.float32)


@dataclass(frozen=True)
class Tally:
    keys: Ints
    """Sorted pairs of cue and sense."""
    counts: Floats
    running: Floats
    """The sum of the counts before each key, and of all."""
    changes: "Tally | None" = None

    @classmethod
    def count(cls, cues: Ints, senses: Ints | int = 0, weights: Floats | None = None) -> Self:
        keys, counts = _summed(pair(cues, senses), np.ones(len(cues), np.float32) if weights is None else weights)
        return cls(keys, counts, np.append(0, counts.cumsum(dtype=float)))

    @property
    def is_empty(self) -> bool:
        return not len(self.keys) and (not self.changes or self.changes.is_empty)

    def changed_by(self, changes: "Tally") -> Self:
        return replace(self, changes=changes)

    def of(self, cues: Ints, senses: Ints | int = 0) -> Floats:
        keys = pair(cues, senses)
        counts = look_up(self.keys, self.counts, keys)
        if self.changes:
            counts = np.maximum(counts + look_up(self.changes.keys, self.changes.counts, keys), 0)
        return counts

    def totals(self, cues: Ints) -> Floats:
        """How often each cue went with any sense."""
        totals = self._fitted_totals(cues)
        return np.maximum(totals + self.changes._fitted_totals(cues), 0) if self.changes else totals

    def _fitted_totals(self, cues: Ints) -> Floats:
        starts, ends = self._bounds(cues)
        return (self.running[ends] - self.running[starts]).astype(np.float32)

    def senses_with(self, cues: Ints) -> Found:
        found = self._fitted_with(cues)
        if not self.changes:
            return found
        more = self.changes._fitted_with(cues)
        keys = np.append(pair(found.asked, found.senses), pair(more.asked, more.senses))
        keys, counts = _summed(keys, np.append(found.counts, more.counts))
        return Found(keys[counts > 0] >> SENSE_BITS, keys[counts > 0] & LAST_SENSE, counts[counts > 0])

    def _fitted_with(self, cues: Ints) -> Found:
        asked, places = spans(*self._bounds(cues)) if len(self.keys) else (self.keys, self.keys)
        return Found(asked, self.keys[places] & LAST_SENSE, self.counts[places])

    def _bounds(self, cues: Ints) -> tuple[Ints, Ints]:
        first = pair(cues, 0)
        return search(self.keys, first), search(self.keys, first | LAST_SENSE)
