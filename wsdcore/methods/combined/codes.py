"""Words and cues as hash codes, so that one never met needs no place in any table."""

import hashlib
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from wsdcore.methods.arrays import Ints, ints

CODE_BITS = 40
NOTHING = 0
"""The code of the empty text."""
_MULTIPLIER = np.int64(0x2545F4914F6CDD1D)


@lru_cache(maxsize=1 << 17)
def code(text: str) -> int:
    digest = hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=CODE_BITS // 8).digest()
    return int.from_bytes(digest) if text else NOTHING


def codes(texts: Iterable[str]) -> Ints:
    return ints(map(code, texts))


def mix(first: Ints, *others: Ints | int) -> Ints:
    """One code for several, in order."""
    mixed = first
    for other in others:
        mixed = (mixed * _MULTIPLIER >> 7 ^ other) * _MULTIPLIER
    return mixed >> 64 - CODE_BITS & (1 << CODE_BITS) - 1
