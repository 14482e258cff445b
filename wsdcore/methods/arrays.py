"""Names for the arrays that methods use, and the few operations on them that NumPy lacks."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]


def ints(values: Iterable[int]) -> Ints:
    return np.fromiter(values, np.int64)


def numbered(names: Iterable[str]) -> dict[str, int]:
    """Each distinct name with its number, in order of first appearance."""
    return {name: number for number, name in enumerate(dict.fromkeys(names))}


def search(keys: Ints, wanted: Ints) -> Ints:
    """`searchsorted`, which in a large table is several times as fast if it is asked in order."""
    if wanted.size < 2000 or len(keys) < 50_000:
        return keys.searchsorted(wanted)
    flat = wanted.ravel()
    order = flat.argsort()
    places = np.empty_like(order)
    places[order] = keys.searchsorted(flat[order])
    return places.reshape(wanted.shape)


def look_up(keys: Ints, values: NDArray[Any], wanted: Ints) -> NDArray[Any]:
    """The value of each wanted key among sorted `keys`, or 0."""
    if not len(keys):
        return np.zeros(wanted.shape, values.dtype)
    places = search(keys, wanted)
    return np.asarray(values.take(places, mode="clip") * (keys.take(places, mode="clip") == wanted))


def places_among(keys: Ints, wanted: Ints) -> Ints:
    """The place of each wanted key among sorted `keys`, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    places = search(keys, wanted)
    return np.where(keys.take(places, mode="clip") == wanted, places, -1)


def count_matrix(rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    """How often each pair of row and column occurs."""
    return csr_array((np.ones(len(rows), np.int32), (rows.astype(np.int32), columns.astype(np.int32))), shape=shape)


def incidence(counts: csr_array) -> csr_array:
    return csr_array((np.ones_like(counts.data), counts.indices, counts.indptr), shape=counts.shape)


def row_of(matrix: csr_array, row: int) -> tuple[Ints, NDArray[Any]]:
    """A row's columns and values, a hundred times faster than by indexing."""
    span = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return matrix.indices[span], matrix.data[span]


def matrix_state(matrix: csr_array) -> dict[str, Any]:
    return {
        "data": matrix.data,
        "indices": matrix.indices,
        "indptr": matrix.indptr,
        "shape": list(map(int, matrix.shape)),
    }


def restore_matrix(state: Mapping[str, Any]) -> csr_array:
    return csr_array((state["data"], state["indices"], state["indptr"]), shape=tuple(state["shape"]))


def spans(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Every index of every span, beside the number of its span."""
    sizes = ends - starts
    owners = np.arange(len(sizes)).repeat(sizes)
    return owners, np.arange(len(owners)) + (starts - sizes.cumsum() + sizes)[owners]


def firsts(groups: Ints) -> Flags:
    """Where each run of equal values begins."""
    begins = np.ones(len(groups), bool)
    begins[1:] = groups[1:] != groups[:-1]
    return begins


def places_in_runs(groups: Ints) -> Ints:
    begins = firsts(groups)
    return np.asarray(np.arange(len(groups)) - np.flatnonzero(begins)[begins.cumsum() - 1])


def best_of_each(groups: Ints, scores: NDArray[Any], most: int | Ints) -> Ints:
    """The indices of each group's highest scores, by group and then best first. Earlier ones win ties."""
    order = np.lexsort((-scores, groups))
    return order[places_in_runs(groups[order]) < (most if isinstance(most, int) else most[groups[order]])]


def sum_by(groups: Ints, values: NDArray[Any], count: int = 0) -> Floats:
    return np.bincount(groups, values, count).astype(np.float32)


def sum_rows(groups: Ints, rows: NDArray[Any], count: int, weights: Floats | None = None) -> Floats:
    """The sum of the rows in each of `count` groups."""
    weights = np.ones(len(groups), np.float32) if weights is None else weights.astype(np.float32)
    if count * len(groups) < 30_000:  # for one sentence, building a sparse matrix takes longer than the sums
        return np.asarray(((groups == np.arange(count)[:, None]) * weights) @ rows)
    membership = csc_array((weights, groups, np.arange(len(groups) + 1)), shape=(count, len(groups)))
    return np.asarray(membership @ rows)
